// Tests which routes and origins accept an embed key, and its rate limits.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { pageOrigin, startEmbedding, Visit } from '../support/embedding.ts';

const { server, owner, flags, hostNotes, newAgent } = await startEmbedding();
after(() => server.kill());

test("an embed key is refused everywhere but at its own agent's endpoints", async () => {
  const { id } = await hostNotes();
  const agent = await newAgent(id, { getStatus: 'open' });
  const other = await newAgent();
  assert.equal(await agent.visit().admission(), 'ok');
  for (const target of [other.id, 'agt_operator', 'agt_missing']) {
    const visit = new Visit(server.url, { id: target, embedKey: agent.embedKey });
    assert.match(await visit.admission(), /^401 This is not the embed key/);
  }
  for (const path of [agent.path, `${agent.path}/conversations`, `${agent.path}/usage`, '/servers', '/me']) {
    await assert.rejects(server.rest(agent.embedKey).get(path), /unauthenticated: An embed key is good only/);
  }
  for (const serverId of [id, 'srv_operations']) {
    await assert.rejects(server.mcp(agent.embedKey, serverId), /embed key is good only/);
  }
});

test('a replaced key stops working at once', async () => {
  const agent = await newAgent();
  const { embedKey } = await owner.post(`${agent.path}/embed-key`);
  assert.match(await agent.visit().admission(), /^401/);
  assert.equal(await agent.visit({ bearer: embedKey }).admission(), 'ok');
});

test('origins match exactly, and a refused page can read why', async () => {
  const agent = await newAgent();
  for (const origin of [
    'http://app.example.test',
    `${pageOrigin}:8443`,
    `${pageOrigin}.other.test`,
    'https://sub.app.example.test',
    'http://localhost:5173',
  ]) {
    const response = await agent.visit({ origin }).post({});
    assert.equal(response.status, 403);
    assert.equal(response.headers.get('access-control-allow-origin'), '*');
    assert.ok((await response.json()).error.message.startsWith(`The origin "${origin}" may not`));
  }
  assert.match(await agent.visit({ origin: 'null' }).admission(), /^403 .*local file/);
  assert.match(await agent.visit({ origin: '' }).admission(), /^403 .*needs an Origin header/);
  assert.equal(await agent.visit({ origin: server.url }).admission(), 'ok');
});

test('cookies and sessions do not cross origins, and the rest of the API has no CORS', async () => {
  const agent = await newAgent();
  const preflight = (path) =>
    fetch(`${server.url}/api/v1${path}`, { method: 'OPTIONS', headers: { origin: pageOrigin } });
  const { status, headers } = await preflight(`${agent.path}/ag-ui`);
  assert.equal(status, 204);
  assert.match(headers.get('access-control-allow-headers'), /Authorization.*X-MCPStack-App-Token/);
  assert.equal(headers.get('access-control-allow-credentials'), null);
  for (const path of [agent.path, `${agent.path}/conversations`, `${agent.path}/embed-key`]) {
    assert.equal((await preflight(path)).headers.get('access-control-allow-origin'), null);
  }

  const withCookie = { cookie: `mcpstack_session=${owner.token}`, origin: pageOrigin };
  assert.equal((await server.rest().send('GET', `${agent.path}/threads`, undefined, withCookie)).status, 401);
  assert.match(await agent.visit({ bearer: owner.token }).admission(), /^403/);
});

test('the support widget takes its own origins alone, and ignores who is signed in', async () => {
  await server.restart({ flags: [...flags, '--support-origin', `${pageOrigin}/docs/`] });
  const support = (options) => new Visit(server.url, { id: 'agt_support' }, { bearer: 'none', ...options });
  assert.equal(await support({}).admission(), 'ok');
  assert.match(await support({ origin: 'https://other.test' }).admission(), /^403 .*--support-origin/);
  const signedIn = await support({ bearer: owner.token, origin: server.url }).send('GET', '/info');
  assert.equal((await signedIn.json()).history, false);
});

test('requests are limited by address, by user and by origin', async () => {
  const agent = await newAgent();
  await server.restart({ flags: [...flags, '--rate-limit', '1', '--trusted-proxy', '127.0.0.1'] });
  function from(address, visit = agent.visit()) {
    visit.headers['x-forwarded-for'] = address;
    return visit.admission();
  }
  assert.equal(await from('192.0.2.1'), 'ok');
  assert.match(await from('198.51.100.9, 192.0.2.1:4711'), /^429 .*1 requests a minute/);
  assert.equal(await from('2001:db8::1'), 'ok');
  assert.match(await from('2001:db8::2'), /^429/);

  assert.equal(await from('192.0.2.1', await agent.visitAs({ sub: 'ada' })), 'ok');
  assert.match(await from('192.0.2.2', await agent.visitAs({ sub: 'ada' })), /^429/);

  const crowd = [];
  for (let host = 10; host < 30; host++) crowd.push(await from(`192.0.2.${host}`));
  assert.match(crowd.at(-1), /^429 .*from one site/);
  assert.equal(await from('192.0.2.1', await agent.visitAs({ sub: 'ben' })), 'ok');
});

test('X-Forwarded-For counts for nothing unless a proxy is trusted', async () => {
  await server.restart({ flags: [...flags, '--rate-limit', '1'] });
  const statusFrom = async (address) =>
    (await server.rest().send('GET', '/agents/agt_support/info', undefined, { 'x-forwarded-for': address }))
      .status;
  assert.deepEqual([await statusFrom('192.0.2.1'), await statusFrom('192.0.2.2')], [200, 429]);
});
