import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { namesOf, startHost } from '../support/hosting.ts';
import { mockMcp } from '../support/mock-mcp.ts';
import { startUpstream } from '../support/upstream.ts';

const reference = fork(join(import.meta.dirname, 'everything.ts'), { env: {}, execArgv: [], stdio: 'ignore' });
const [{ address, port }] = await once(reference, 'message');
const upstream = await startUpstream();
const { server, owner, create, addMember } = await startHost(upstream.host, `${address}:${port}`);
after(async () => {
  reference.kill();
  await server.kill();
});

async function connectMock() {
  const mock = mockMcp();
  upstream.routes['/mcp'] = mock.respond;
  return { mock, hosted: await create({ mcpUrl: `${upstream.url}/mcp` }) };
}

test("the reference server's text, structured and image results pass through", async () => {
  const everything = await create({ mcpUrl: `http://${address}:${port}/mcp` });
  assert.equal(await everything.call('echo', { message: 'héllo' }), 'Echo: héllo');
  assert.match(await everything.call('get-sum', { a: 2, b: 3 }), /is 5/);
  const weather = await everything.call('get-structured-content', { location: 'Chicago' });
  assert.equal(typeof weather.temperature, 'number');
  const { content } = await everything.client.callTool({ name: 'get-tiny-image' });
  assert.equal(content.find(({ type }) => type === 'image').mimeType, 'image/png');
  await assert.rejects(everything.call('echo'), /invalid_argument: .*message/);
  assert.equal((await owner.post(`${everything.path}/smoke-test`)).passed, true);
});

test('all pages of tools are read, and one without annotations starts as a disabled write', async () => {
  const { hosted } = await connectMock();
  const { tools } = await owner.get(hosted.path);
  assert.deepEqual(
    tools.map(({ name, enabled, readOnly }) => [name, enabled, readOnly]),
    [
      ['whoAmI', true, true],
      ['refuse', true, true],
      ['erase', false, false],
    ],
  );
});

test('an expired session is renewed, and the call runs once', async () => {
  const { mock, hosted } = await connectMock();
  const first = await hosted.call('whoAmI');
  mock.sessions.clear();
  const second = await hosted.call('whoAmI');
  assert.notEqual(second.session, first.session);
  assert.equal(mock.calls.length, 2);
});

test('each user keeps an upstream session of their own', async () => {
  const { hosted } = await connectMock();
  const member = await addMember('viewer@hosting.test', 'viewer');
  const { key } = await owner.post('/api-keys', { name: 'Script' });
  const clients = [hosted, await server.mcp(member.token, hosted.id), await server.mcp(key, hosted.id)];
  const sessions = () => Promise.all(clients.map(async ({ call }) => (await call('whoAmI')).session));
  const opened = await sessions();
  assert.equal(new Set(opened).size, 3);
  assert.deepEqual(await sessions(), opened);
});

test("a tool's error reaches the caller in its own words, and the log without secrets", async () => {
  const { hosted } = await connectMock();
  const reason = 'No such city; password=opensesame';
  await assert.rejects(hosted.call('refuse', { reason }), /upstream_failed: .*No such city/);
  const { items } = await owner.get(`${hosted.path}/logs`);
  assert.match(items[0].error, /No such city; password=\[redacted\]$/);
});

test('the smoke test notices a tool that the upstream dropped, until a refresh', async () => {
  const { mock, hosted } = await connectMock();
  mock.tools.shift();
  assert.match((await owner.post(`${hosted.path}/smoke-test`)).error, /no longer has whoAmI/);
  assert.deepEqual((await owner.post(`${hosted.path}/refresh`)).removed, ['whoAmI']);
  assert.deepEqual(namesOf(await hosted.tools()), ['refuse']);
  assert.equal((await owner.post(`${hosted.path}/smoke-test`)).passed, true);
});

test('another installation works as a stateless upstream', async () => {
  const inner = await startHost();
  after(() => inner.server.kill());
  const outer = await startHost(`127.0.0.1:${inner.server.port}`);
  after(() => outer.server.kill());
  const docs = await outer.create({ mcpUrl: `${inner.server.url}/mcp/srv_docs` });
  assert.equal((await docs.call('getMcpStackDoc', { slug: 'mcp' })).title, 'Gateways and MCP clients');
});

test('an address that is not an MCP server is refused', async () => {
  await assert.rejects(create({ mcpUrl: `${upstream.url}/plain` }), /upstream_failed: .*no MCP response/);
});

test("a tool's own errors do not degrade its server", async () => {
  const { hosted } = await connectMock();
  for (let call = 0; call < 4; call++) await assert.rejects(hosted.call('refuse', { reason: 'No such city' }));
  assert.equal((await owner.get(`${hosted.path}/logs?status=error`)).items.length, 4);
  assert.equal((await owner.get(hosted.path)).status, 'healthy');
});
