// What a refresh must not do behind an editor's back.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startHost } from '../support/hosting.ts';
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
