import assert from 'node:assert/strict';
import { copyFileSync, renameSync } from 'node:fs';
import { after, test } from 'node:test';
import { mcpstack } from '../support/command.ts';
import { freePortPair, program, Server, startServer, temporaryFolder } from '../support/server.ts';
import { newAuthority } from '../support/tls.ts';

const authority = newAuthority();
const files = authority.issue('First');
const tlsFlags = ({ cert, key }) => ['--tls-cert', cert, '--tls-key', key];
const account = { email: 'owner@example.test', password: 'a long enough password' };

const server = new Server([program('mcpstack'), 'serve'], await freePortPair(), {
  flags: [...tlsFlags(files), '--owner-email', account.email],
  env: { MCPSTACK_OWNER_PASSWORD: account.password },
  readyLine: /running at https:/,
});
await server.start();
after(() => server.kill());
const url = `https://127.0.0.1:${server.port}`;

test('over TLS the cookie is Secure, links are https, and browsers are told to stay on it', async () => {
  const post = { method: 'POST', headers: { origin: url }, body: JSON.stringify(account) };
  const { status, headers, body } = await authority.send(`${url}/api/v1/sessions`, post);
  assert.equal(status, 200);
  assert.match(headers['set-cookie'][0], /; Secure$/);
  assert.equal(headers['strict-transport-security'], 'max-age=31536000');
  const local = await authority.send(`${url}/healthz`, { headers: { host: 'localhost' } });
  assert.equal(local.headers['strict-transport-security'], undefined);

  const env = { MCPSTACK_URL: url, MCPSTACK_TOKEN: JSON.parse(body).token };
  const command = ['servers', 'get', 'srv_docs', '--json'];
  assert.match((await mcpstack(command, { env })).stderr, /certificate is refused/);
  const { stdout } = await mcpstack(command, { env: { ...env, MCPSTACK_CA_FILE: authority.file } });
  assert.equal(JSON.parse(stdout).mcpUrl, `${url}/mcp/srv_docs`);
});

test('a large body and a stream pass whole', async () => {
  const messages = [{ id: 'm', role: 'user', content: 'What is a Gateway?' }];
  const body = JSON.stringify({ threadId: crypto.randomUUID(), runId: 'r', messages }).padEnd(900_000);
  const answer = await authority.send(`${url}/api/v1/agents/agt_support/ag-ui`, { method: 'POST', body });
  assert.match(answer.body, /RUN_FINISHED/);
});

test('plain HTTP is told to use HTTPS, and TLS 1.1 is refused', async () => {
  assert.match(await (await fetch(`${server.url}/healthz`)).text(), /This port speaks HTTPS/);
  const old = { minVersion: 'TLSv1', maxVersion: 'TLSv1.1', ciphers: 'DEFAULT@SECLEVEL=0' };
  await assert.rejects(authority.send(`${url}/healthz`, old), /protocol version/);
  assert.equal((await authority.send(`${url}/healthz`, { maxVersion: 'TLSv1.2' })).status, 200);
});

test('a renewed certificate is used without a restart, once its key is there too', async () => {
  const renewed = authority.issue('Second');
  copyFileSync(renewed.cert, files.cert);
  assert.equal((await authority.send(`${url}/healthz`)).subject, 'First');
  await server.printed(/certificate from before stays in use/);
  renameSync(renewed.key, files.key);
  assert.equal((await authority.send(`${url}/healthz`)).subject, 'Second');
});

test('unusable files stop the start', async () => {
  async function refusal(flags) {
    const args = ['serve', '--data', temporaryFolder(), '--port', `${await freePortPair()}`, ...flags];
    return (await mcpstack(args)).stderr;
  }
  assert.match(await refusal(tlsFlags({ ...files, key: authority.issue().key })), /must be the certificate's key/);
  assert.match(await refusal(tlsFlags({ ...files, cert: `${files.cert}.gone` })), /gone .*No such file/);
  assert.match(await refusal(tlsFlags({ ...files, cert: files.key })), /must be a PEM certificate/);
  assert.match(await refusal(['--tls-cert', files.cert]), /requires --tls-key/);
  assert.match(await refusal(['--ca-file', files.key]), /must hold PEM certificates/);
});

test('behind a TLS proxy, the public URL turns HSTS on', async (t) => {
  const proxied = await startServer({ flags: ['--public-url', 'https://mcp.example.test'] });
  t.after(() => proxied.kill());
  assert((await fetch(`${proxied.url}/sign-in`)).headers.has('strict-transport-security'));
});
