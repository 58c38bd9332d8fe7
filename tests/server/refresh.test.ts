// Tests that refreshing a server never silently changes what an editor has decided.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { namesOf, startHost } from '../support/hosting.ts';
import { mockMcp } from '../support/mock-mcp.ts';
import { specOf, startUpstream } from '../support/upstream.ts';

const api = await startUpstream();
const { server, owner, create } = await startHost(api.host);
after(() => server.kill());

test('a tool that a refresh renames keeps its switch', async () => {
  const spec = specOf({ 'get GET /revoke': {}, 'add POST /things': {} }, api.url);
  const { path } = await create({ spec, enable: ['add'] });
  await owner.patch(`${path}/tools/get`, { enabled: false });

  const renamed = specOf({ 'get GET /revoke': {}, 'get GET /things': {}, 'create POST /things': {} }, api.url);
  await owner.post(`${path}/refresh`, { openApiSpec: JSON.stringify(renamed) });
  const switches = (await owner.get(path)).tools.map((tool) => `${tool.method} ${tool.path} ${tool.enabled}`);
  assert.deepEqual(switches, ['GET /revoke false', 'GET /things true', 'POST /things true']);
});

const revision = (operations) => specOf({ 'ping GET /ping': {}, ...operations }, api.url);
const refresh = (path, operations) =>
  owner.post(`${path}/refresh`, { openApiSpec: JSON.stringify(revision(operations)) });
const enabledOn = async (path) => namesOf((await owner.get(path)).tools.filter((tool) => tool.enabled));

const salary = { 'salary GET /staff/{id}/salary': { summary: 'What someone earns' } };
const unsupported = { 'salary GET /staff/{id}/salary': { parameters: [{ $ref: '#/missing' }] } };
for (const [change, revisions] of Object.entries({
  'its path parameter and name change': [{ 'pay GET /staff/{staffId}/salary/': {} }],
  'it moves, and its old route returns under another name': [
    { 'salary GET /v2/salary': {} },
    { 'old GET /staff/{id}/salary': {} },
  ],
  'only its description stays': [{ 'pay GET /v2/pay': { summary: 'What someone earns' } }],
  'revisions lack it': [{}, {}, salary],
  'it returns on another route': [{}, { 'salary GET /v2/salary': {} }],
  'it is unsupported for a while': [unsupported, unsupported, salary],
  'it is a write for a while': [{ 'salary POST /staff/{id}/salary': {} }, salary],
})) {
  test(`a disabled tool stays disabled when ${change}`, async () => {
    const { path } = await create({ spec: revision(salary) });
    await owner.patch(`${path}/tools/salary`, { enabled: false });
    for (const operations of revisions) {
      await refresh(path, operations);
      assert.deepEqual(await enabledOn(path), ['ping']);
    }
  });
}

test('the plan names a tool that returns disabled, and enabling it lasts', async () => {
  const { id, path } = await create({ spec: revision(salary) });
  await owner.patch(`${path}/tools/salary`, { enabled: false });
  await refresh(path, {});

  const next = { ...salary, 'offices GET /offices': {} };
  const { changes } = await owner.post('/plans', {
    operation: 'mcpstackRefreshMcpServerOpenApi',
    arguments: { serverId: id, openApiSpec: JSON.stringify(revision(next)) },
  });
  assert.equal(changes.find(({ label }) => label === 'Tools that stay disabled').after, 'salary');
  await refresh(path, next);
  assert.deepEqual(await enabledOn(path), ['ping', 'offices']);

  await owner.patch(`${path}/tools/salary`, { enabled: true });
  for (const operations of [{ 'salary GET /staff/{staffId}/salary': {} }, {}, unsupported, salary]) {
    await refresh(path, operations);
  }
  assert.deepEqual(await enabledOn(path), ['ping', 'salary']);
});

test('an enabled write follows its path, but not to another method or past an absence', async () => {
  const { path } = await create({
    spec: revision({ 'add POST /a': {}, 'send POST /b': {} }),
    enable: ['add', 'send'],
  });
  await refresh(path, { 'add POST /v2/a': {}, 'send DELETE /b': {} });
  assert.deepEqual(await enabledOn(path), ['ping', 'add']);
  await refresh(path, {});
  await refresh(path, { 'add POST /v2/a': {} });
  assert.deepEqual(await enabledOn(path), ['ping']);
});

test("a connected server's disabled tool returns disabled", async () => {
  const upstream = mockMcp();
  api.routes['/mcp'] = upstream.respond;
  const { path } = await create({ mcpUrl: `${api.url}/mcp` });
  await owner.patch(`${path}/tools/whoAmI`, { enabled: false });

  const absent = upstream.tools.shift();
  await owner.post(`${path}/refresh`, {});
  upstream.tools.push(absent);
  assert.deepEqual((await owner.post(`${path}/refresh`, {})).added, ['whoAmI']);
  assert.deepEqual(await enabledOn(path), ['refuse']);
});

test('a refresh can be tied to its preview', async () => {
  const publish = (name) => api.publish('/spec.json', specOf({ [`${name} GET /things`]: {} }, api.url));
  const { id, path } = await create({ openApiUrl: publish('first') });
  publish('previewed');
  const refresh = { operation: 'mcpstackRefreshMcpServerOpenApi', arguments: { serverId: id } };
  const { previewDigest } = await owner.post('/plans', refresh);

  publish('swapped');
  await assert.rejects(owner.post(`${path}/refresh`, { previewDigest }), /conflict: The spec has changed/);
  publish('previewed');
  assert.deepEqual((await owner.post(`${path}/refresh`, { previewDigest })).added, ['previewed']);
});

test('pasting something that is not a spec leaves the server healthy', async () => {
  const { path } = await create({ spec: specOf({ 'list GET /things': {} }, api.url) });
  await assert.rejects(owner.post(`${path}/refresh`, { openApiSpec: '' }), /invalid_argument/);
  assert.equal((await owner.get(path)).status, 'healthy');
});
