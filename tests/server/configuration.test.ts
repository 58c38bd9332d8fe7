// Tests flags from the environment, secrets from files, and creating the owner without a browser.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { mcpstack } from '../support/command.ts';
import { Conversation } from '../support/conversation.ts';
import { freePortPair, startServer, temporaryFolder } from '../support/server.ts';
import { specOf, startUpstream } from '../support/upstream.ts';

const email = 'owner@example.test';
const password = 'a long enough pässword';
const withOwner = { MCPSTACK_OWNER_EMAIL: email, MCPSTACK_OWNER_PASSWORD: password };

function fileOf(content) {
  const path = join(temporaryFolder(), 'secret');
  writeFileSync(path, content);
  return path;
}

async function refusal(env) {
  const place = { MCPSTACK_DATA: temporaryFolder(), MCPSTACK_PORT: `${await freePortPair()}` };
  const { status, stderr } = await mcpstack(['serve'], { env: { ...place, ...env } });
  assert.notEqual(status, 0);
  return stderr;
}

test('variables count as flags, and a flag wins', async (t) => {
  const [first, second] = [await startUpstream(), await startUpstream()];
  const server = await startServer({
    flags: ['--support-name=From a flag'],
    env: {
      ...withOwner,
      MCPSTACK_SUPPORT_NAME: 'From a variable',
      MCPSTACK_SUPPORT_CONTACT: 'mailto:a@example.test,b@example.test',
      MCPSTACK_ALLOW_UPSTREAM: `${first.host}, ${second.host}`,
      MCPSTACK_MODEL: '',
    },
  });
  t.after(() => server.kill());
  assert.partialDeepStrictEqual(await server.rest().get('/agents/agt_support/info'), {
    name: 'From a flag',
    contactUrl: 'mailto:a@example.test,b@example.test',
    model: 'planner',
  });
  const owner = await server.signIn(email, password);
  for (const api of [first, second]) {
    await owner.post('/servers', { name: api.host, openApiUrl: api.publish('/spec', specOf({ 'a GET /a': {} })) });
  }
});

test('a bad value is refused, not skipped', async () => {
  assert.match(await refusal({ MCPSTACK_KEEP_LOGS: '30d' }), /--keep-logs.*30d[\s\S]*MCPSTACK_KEEP_LOGS/);
  assert.match(await refusal({ MCPSTACK_LOG_LEVEL: 'loud' }), /--log-level/);
  assert.match(await refusal({ MCPSTACK_TRUSTED_PROXY: '1' }), /IP address or a range/);
  assert.match(await refusal({ MCPSTACK_TRUSTED_PROXY: '0.0.0.0/0' }), /every client/);
  assert.match(await refusal({ MCPSTACK_PUBLIC_PORT: '8701' }), /requires --public-url/);
  assert.match(await refusal({ MCPSTACK_METRICS_TOKEN: 'short' }), /at least 16/);
  assert.doesNotMatch(
    await refusal({ MCPSTACK_PORT: 'tcp://127.0.0.1:8700', MCPSTACK_LOG_LEVEL: 'loud' }),
    /PORT/,
  );
});

test('the docs list every flag', async () => {
  const docs = readFileSync(join(import.meta.dirname, '../../docs/server.md'), 'utf8');
  const flags = (await mcpstack(['serve', '--help'])).stdout.match(/(?<=^ +)--[a-z-]+/gm);
  assert(flags.length > 20);
  assert.deepEqual(
    flags.filter((flag) => !docs.includes(`| \`${flag} `)),
    [],
  );
});

test('secrets come from files, as editors save them', async (t) => {
  const provider = await startUpstream();
  const server = await startServer({
    flags: ['--owner-email', email, '--model', 'openai:any'],
    env: {
      OPENAI_BASE_URL: provider.url,
      OPENAI_API_KEY: '',
      OPENAI_API_KEY_FILE: fileOf('sk-from-a-file\n'),
      MCPSTACK_OWNER_PASSWORD_FILE: fileOf(`\uFEFF${password}\r\n`),
      MCPSTACK_METRICS_TOKEN_FILE: fileOf('a-token-for-the-scraper\n\n'),
    },
  });
  t.after(() => server.kill());
  const { token } = await server.signIn(email, password);
  await assert.rejects(new Conversation(server.url, token).say('Hi'));
  assert.equal(provider.received[0].headers.authorization, 'Bearer sk-from-a-file');
  const headers = { authorization: 'Bearer a-token-for-the-scraper' };
  assert.equal((await fetch(`${server.url}/metrics`, { headers })).status, 200);
  const env = { MCPSTACK_URL: server.url, MCPSTACK_TOKEN_FILE: fileOf(`${token}\n`) };
  assert.equal((await mcpstack(['servers', 'list'], { env })).status, 0);
});

test('an unusable secret file is named by its variable', async () => {
  const name = 'MCPSTACK_METRICS_TOKEN';
  for (const [path, cause] of [
    [join(temporaryFolder(), 'gone'), /No such file/],
    [temporaryFolder(), /Is a directory/],
    [fileOf('\n'), /one line/],
    [fileOf('one\ntwo'), /one line/],
    [fileOf('x'.repeat(20_000)), /too long/],
  ]) {
    const message = await refusal({ [`${name}_FILE`]: path });
    assert.match(message, cause);
    assert(message.includes(`${name}_FILE`));
  }
  assert.match(await refusal({ [name]: 'x', [`${name}_FILE`]: fileOf('y') }), /not both/);
});

test('the owner is created once, and no link is printed', async (t) => {
  const server = await startServer({ flags: ['--organization', 'Initech'], env: withOwner });
  t.after(() => server.kill());
  const me = await (await server.signIn(email, password)).get('/me');
  assert.partialDeepStrictEqual(me, {
    managesInstallation: true,
    permissions: { role: 'owner', organizationName: 'Initech' },
  });

  await server.restart({ env: { ...withOwner, MCPSTACK_OWNER_PASSWORD: 'another long password' } });
  await server.restart({ env: { MCPSTACK_OWNER_EMAIL: 'other@example.test' } });
  await server.signIn(email, password);
  assert.doesNotMatch(server.output, /welcome#|pässword/);

  assert.match(await refusal({ MCPSTACK_OWNER_EMAIL: email }), /needs MCPSTACK_OWNER_PASSWORD/);
  assert.match(await refusal({ ...withOwner, MCPSTACK_OWNER_PASSWORD: 'short' }), /owner.*at least 10/);
  assert.match(await refusal({ ...withOwner, MCPSTACK_OWNER_EMAIL: 'nobody' }), /not an email address/);
});
