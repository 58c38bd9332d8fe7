import assert from 'node:assert/strict';
import { test } from 'node:test';
import { specOf, startHost, startUpstream } from './hosting.ts';

test('SIGTERM answers a call whose upstream never will, and logs it', async (t) => {
  const api = await startUpstream();
  const { server, owner, create } = await startHost(api.host);
  t.after(() => server.kill());
  const reached = Promise.withResolvers();
  api.routes['/silent'] = reached.resolve;
  const hosted = await create({ spec: specOf({ 'wait GET /silent': {} }, api.url) });

  const refused = assert.rejects(hosted.call('wait'), /cancelled: /);
  await reached.promise;
  assert.equal(await server.kill('SIGTERM'), 0);
  await refused;
  await server.start();
  assert.equal((await owner.get(`${hosted.path}/logs`)).items[0].status, 'error');
});
