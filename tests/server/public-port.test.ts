import assert from 'node:assert/strict';
import { createHash, randomBytes } from 'node:crypto';
import { after, test } from 'node:test';
import { startEmbedding, Visit } from '../support/embedding.ts';
import { connectMcp, freePortPair } from '../support/server.ts';
import { Visitor } from '../support/visitor.ts';

const { server, owner, model, flags, hostNotes, newAgent } = await startEmbedding();
after(() => server.kill());
const port = await freePortPair();
const url = `http://127.0.0.1:${port}`;
await server.restart({ flags: [...flags, '--public-port', `${port}`, '--public-url', url] });
const hosted = await hostNotes();
const agent = await newAgent();
const asOwner = { authorization: `Bearer ${owner.token}`, cookie: `mcpstack_session=${owner.token}` };

test('it serves chats, hosted MCP, docs search and the SDK', async () => {
  model.play('Hello.', 'No idea.');
  assert.equal((await new Visit(url, agent).say('Hi')).text, 'Hello.');
  assert.equal((await new Visitor(url).ask('Anything?')).text, 'No idea.');
  assert.equal((await fetch(`${url}/api/v1/agents/${agent.id}/ag-ui`, { method: 'OPTIONS' })).status, 204);

  const { mcpUrl } = await owner.get(hosted.path);
  assert.equal(mcpUrl, `${url}/mcp/${hosted.id}`);
  await (await connectMcp(mcpUrl, owner.token)).call('getStatus');
  for (const path of ['/healthz', '/sdk/mcpstack.js', '/docs/search.json?q=tls', '/.well-known/jwks.json']) {
    assert.equal((await fetch(url + path)).status, 200, path);
  }
});

test("it serves nothing that manages the installation, even with the owner's token", async () => {
  for (const path of [
    ...[
      '/',
      '/sign-in',
      '/welcome',
      '/docs',
      '/metrics',
      '/oauth/consent',
      '/oauth-connect',
      '/sdk/%2e%2e/favicon.svg',
    ],
    ...[
      '/api/v1/me',
      '/api/v1/instance',
      `/api/v1/agents/${agent.id}`,
      `/api/v1/agents/${agent.id}/conversations`,
    ],
    ...['/mcp/srv_operations', '/mcp/srv_operations/', '/mcp/srv%5Foperations'],
  ]) {
    assert.equal((await fetch(url + path, { headers: asOwner })).status, 404, path);
  }
  assert.equal((await fetch(`${url}/api/v1/sessions`, { method: 'POST' })).status, 404);
  const page = await fetch(`${url}/sdk/nothing`, { headers: { accept: 'text/html' } });
  assert.doesNotMatch(await page.text(), /<html/);
  for (const id of ['agt_operator', agent.id]) {
    for (const headers of [asOwner, { cookie: asOwner.cookie }]) {
      assert.equal((await fetch(`${url}/api/v1/agents/${id}/info`, { headers })).status, 401);
    }
  }
});

test('links for members lead to the private port', async () => {
  const invitation = await owner.post('/invitations', { email: 'new@example.test', role: 'viewer' });
  assert(invitation.url.startsWith(`${server.url}/welcome#`));
  assert.equal((await owner.get('/servers/srv_operations')).mcpUrl, `${server.url}/mcp/srv_operations`);
});

test('an MCP client signs in on the public port, and its user consents on the private one', async () => {
  const { mcpUrl } = await owner.post('/gateways', { name: 'Public' });
  const challenge = (await fetch(mcpUrl, { method: 'POST' })).headers.get('www-authenticate');
  const resource = await (await fetch(challenge.match(/"(http.*?)"/)[1])).json();
  assert.deepEqual(resource.authorization_servers, [url]);
  const endpoints = await (await fetch(`${url}/.well-known/oauth-authorization-server`)).json();

  const post = async (target, body, headers) => (await fetch(target, { method: 'POST', body, headers })).json();
  const registration = JSON.stringify({ redirect_uris: [`${url}/callback`] });
  const { client_id } = await post(endpoints.registration_endpoint, registration);
  const code_verifier = randomBytes(32).toString('base64url');
  const query = new URLSearchParams({
    client_id,
    response_type: 'code',
    code_challenge: createHash('sha256').update(code_verifier).digest('base64url'),
    code_challenge_method: 'S256',
    resource: mcpUrl,
  });
  const { headers } = await fetch(`${endpoints.authorization_endpoint}?${query}`, { redirect: 'manual' });
  assert.equal(headers.get('location'), `${server.url}/oauth-connect?${query}`);

  const { redirectTo } = await post(`${server.url}/oauth/consent?${query}`, '{"allow": true}', asOwner);
  const { code, iss } = Object.fromEntries(new URL(redirectTo).searchParams);
  assert.equal(iss, url);
  const form = new URLSearchParams({ grant_type: 'authorization_code', client_id, code, code_verifier });
  const { access_token } = await post(endpoints.token_endpoint, form);
  assert.deepEqual(await (await connectMcp(mcpUrl, access_token)).tools(), []);
});

test('--dashboard-url names the private port', async () => {
  const dashboard = 'https://admin.example.test';
  await server.restart({ flags: ['--public-port', `${port}`, '--public-url', url, '--dashboard-url', dashboard] });
  const member = { email: 'other@example.test', role: 'viewer' };
  const { body } = await owner.send('POST', '/invitations', member, { origin: dashboard });
  assert(body.url.startsWith(`${dashboard}/welcome#`));
});
