// The processes that a benchmark starts: our server, the peers, and what stands in for models and upstreams.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePortPair } from '../../support/loopback.ts';

export const buildFolder = join(import.meta.dirname, '../../../build');
/** ./run bench copies tests/bench/peers here, and installs their packages beside them. */
export const peersFolder = join(buildFolder, 'peers');

const production = { NODE_ENV: 'production', COPILOTKIT_TELEMETRY_DISABLED: 'true', DO_NOT_TRACK: '1' };

/** Runs until it is disposed of. */
export function launch([file, ...args]: string[], env = {}) {
  const child = spawn(file, args, { env: { ...production, ...env }, stdio: 'ignore' });
  const ended = once(child, 'exit');
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  return {
    pid: child.pid,

    /** Tries `request` until the program accepts its connection. */
    async firstAnswer<T>(request: () => Promise<T>): Promise<T> {
      for (;;) {
        try {
          return await request();
        } catch (error) {
          if ((error.cause ?? error).code !== 'ECONNREFUSED') throw error;
          if (child.exitCode !== null) throw new Error(`${[file, ...args].join(' ')} ended before it answered.`);
          await sleep(1);
        }
      }
    },

    async [Symbol.asyncDispose]() {
      process.off('exit', kill);
      kill();
      await ended;
    },
  };
}

/** Starts a Node program that listens on the port in PORT. */
export async function launchScript(path: string, env = {}) {
  const port = await freePortPair();
  const program = launch([process.execPath, path], { ...env, PORT: port });
  return { ...program, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}` };
}

/** Starts tests/bench/mocks/NAME.ts. In a process of its own, it does not wait for the client's turn. */
export async function startMock(name: string) {
  const mock = await launchScript(join(import.meta.dirname, `../mocks/${name}.ts`));
  await mock.firstAnswer(() => fetch(mock.url));
  return mock;
}

/** Lets `await using` end a Server of tests/support. */
export const disposable = (server) => Object.assign(server, { [Symbol.asyncDispose]: () => server.kill() });
