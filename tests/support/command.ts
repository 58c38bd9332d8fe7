// Runs the real command line, isolated from the login and settings of whoever runs the tests.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { program, temporaryFolder } from './server.ts';

const emptyConfig = temporaryFolder();

export async function mcpstack(args: string[], { env = {}, input = '' } = {}) {
  const child = spawn(program('mcpstack'), args, { env: { XDG_CONFIG_HOME: emptyConfig, ...env } });
  // A command that reads no input may exit before the input is written.
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { status, stdout, stderr };
}

/** Returns the environment that points the command line at a REST client's server and token. */
export const as = ({ url, token = '' }) => ({ MCPSTACK_URL: url, MCPSTACK_TOKEN: token });

/** Runs a command in a pseudo-terminal, typing each answer at its prompt. Returns all that the screen showed. */
export async function atTerminal(args: string[], env: object, answers: string[]) {
  const command = [program('mcpstack'), ...args].map((word) => `'${word}'`).join(' ');
  const child = spawn('script', ['--quiet', '--return', '--command', command, '/dev/null'], {
    env: { PATH: process.env.PATH, XDG_CONFIG_HOME: emptyConfig, ...env },
  });
  const remaining = [...answers];
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (piece) => {
    screen += piece;
    if (/Enter the [a-z ]+: $/.test(screen)) child.stdin.write(`${remaining.shift()}\n`);
  });
  const [status] = await once(child, 'close');
  return { status, screen };
}
