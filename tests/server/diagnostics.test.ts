import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { ownerEmail, startHost } from '../support/hosting.ts';
import { sendJson, specOf, startUpstream } from '../support/upstream.ts';

const api = await startUpstream();
const closed = await startUpstream();
const { server, owner, create, addMember } = await startHost(api.host, closed.host);
await closed.close();
after(() => server.kill());

api.routes['/busy'] = (_, response) => sendJson(response, { message: 'Try later', token: 'hush' }, 503);
api.routes['/locked'] = (_, response) => sendJson(response, { message: 'Who are you?' }, 401);
api.routes['/missing'] = (_, response) => sendJson(response, { message: 'No such thing' }, 404);
api.routes['/silent'] = () => {};

const names = ['fine', 'busy', 'locked', 'missing', 'silent'];
const spec = specOf(Object.fromEntries(names.map((name) => [`${name} GET /${name}`, {}])), api.url);
const itemsOf = async (path) => (await owner.get(path)).items;

async function callEach(mcp, ...tools) {
  for (const name of tools) await mcp.client.callTool({ name });
}

async function checksOf(hosted) {
  const { passed, checks } = await owner.post(`${hosted.path}/hosting-checks`);
  return { passed, ...Object.fromEntries(checks.map(({ name, status }) => [name, status])) };
}

test('deployments are listed with their outcomes and logs', async () => {
  const hosted = await create({ openApiUrl: api.publish('/spec.json', spec) });
  await owner.post(`${hosted.path}/refresh`);
  api.routes['/spec.json'] = (_, response) => response.end('{"openapi": ');
  await assert.rejects(owner.post(`${hosted.path}/refresh`));

  const deployments = await itemsOf(`${hosted.path}/deployment/operations`);
  assert.deepEqual(
    deployments.map(({ kind, status, revision, actor }) => [kind, status, revision, actor]),
    [
      ['refresh', 'failed', undefined, ownerEmail],
      ['refresh', 'succeeded', 2, ownerEmail],
      ['create', 'succeeded', 1, ownerEmail],
    ],
  );
  const [failed, , created] = deployments;
  assert.deepEqual(await itemsOf(`${hosted.path}/deployment/operations?status=failed`), [failed]);
  const { revision, latest } = await owner.get(`${hosted.path}/deployment`);
  assert.deepEqual([revision, latest], [2, failed]);

  const logsOf = ({ id }) => itemsOf(`${hosted.path}/deployment/logs?deploymentId=${id}`);
  const [{ level, message }] = await logsOf(failed);
  assert.deepEqual([level, message], ['error', failed.summary]);
  const lines = (await logsOf(created)).map((line) => line.message);
  assert.match(lines.join('\n'), /^Revision 1 is serving.*\n.*5 operations\n.*\nFetching .*spec\.json$/);
});

test('hosting checks name the step that fails', async () => {
  const hosted = await create({ spec });
  const healthy = { resolve: 'passed', connect: 'passed', tls: 'skipped', routing: 'passed', runtime: 'passed' };
  assert.deepEqual(await checksOf(hosted), { ...healthy, passed: true });
  await owner.patch(hosted.path, { baseUrl: closed.url });
  assert.deepEqual(await checksOf(hosted), { ...healthy, connect: 'failed', passed: false });
  await owner.patch(hosted.path, { baseUrl: `https://${api.host}` });
  assert.deepEqual(await checksOf(hosted), { ...healthy, tls: 'failed', passed: false });
});

test('the smoke test lists what a client would get', async () => {
  const hosted = await create({ spec });
  await owner.patch(`${hosted.path}/tools/fine`, { enabled: false });
  const { passed, toolNames } = await owner.post(`${hosted.path}/smoke-test`);
  assert.deepEqual([passed, toolNames], [true, names.slice(1)]);
});

for (const [stage, tool, settings, statusCode, excerpt] of [
  ['connect', 'fine', { baseUrl: closed.url }, undefined, /refused/i],
  ['tls', 'fine', { baseUrl: `https://${api.host}` }, undefined, /TLS/],
  ['timeout', 'silent', { timeoutMs: 100 }, undefined, /timed out after 0\.1 s/],
  ['auth', 'locked', undefined, 401, /Who are you\?/],
  ['upstream', 'busy', undefined, 503, /"Try later","token":"\[redacted\]"/],
]) {
  test(`a failure at the stage ${stage} is logged with its request id, revision and excerpt`, async () => {
    const hosted = await create({ spec });
    await owner.post(`${hosted.path}/refresh`, { openApiSpec: JSON.stringify(spec) });
    if (settings) await owner.patch(hosted.path, settings);
    const response = await fetch(`${server.url}/mcp/${hosted.id}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${owner.token}`, 'content-type': 'application/json' },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: tool } }),
    });
    const { result } = await response.json();

    const [log] = await itemsOf(`${hosted.path}/logs`);
    const requestId = response.headers.get('x-request-id');
    assert.partialDeepStrictEqual(log, { status: 'error', stage, tool, revision: 2, requestId });
    assert.equal(log.statusCode, statusCode);
    assert.match(log.error, excerpt);
    assert.equal(result.content[0].text, log.error);
  });
}

test('analytics, filters and cursors agree with the log', async () => {
  const hosted = await create({ spec });
  const viewer = await addMember('viewer@hosting.test', 'viewer');
  await callEach(hosted, 'fine', 'fine', 'busy', 'fine', 'missing');
  await callEach(await server.mcp(viewer.token, hosted.id), 'fine', 'busy');

  const logs = await itemsOf(`${hosted.path}/logs`);
  assert.deepEqual(
    logs.map(({ tool }) => tool),
    ['busy', 'fine', 'missing', 'fine', 'busy', 'fine', 'fine'],
  );
  assert.deepEqual(await itemsOf(`${hosted.path}/logs?status=error&range=1h`), [logs[0], logs[2], logs[4]]);
  assert.deepEqual(await itemsOf(`${hosted.path}/logs?status=error&tool=busy`), [logs[0], logs[4]]);

  const counts = (shares) => shares.map(({ name, requests, errors }) => [name, requests, errors]);
  for (const range of ['1h', '24h', '7d', '30d']) {
    const { totals, series, byTool, byCaller } = await owner.get(`${hosted.path}/analytics?range=${range}`);
    assert.deepEqual([totals.requests, totals.errors], [7, 3]);
    assert.equal(
      series.reduce((sum, { requests }) => sum + requests, 0),
      7,
    );
    assert.deepEqual(counts(byTool), [
      ['fine', 4, 0],
      ['busy', 2, 2],
      ['missing', 1, 1],
    ]);
    assert.deepEqual(counts(byCaller), [
      [ownerEmail, 5, 2],
      ['viewer@hosting.test', 2, 1],
    ]);
    const sorted = logs.map(({ durationMs }) => durationMs).sort((a, b) => a - b);
    for (const [reported, exact] of [
      [totals.p50Ms, sorted[3]],
      [totals.p99Ms, sorted[6]],
    ]) {
      assert(Math.abs(reported - exact) <= 0.05 * exact + 0.1, `${reported} is far from ${exact}`);
    }
  }

  const first = await owner.get(`${hosted.path}/logs?limit=4`);
  await callEach(hosted, 'fine');
  const second = await owner.get(`${hosted.path}/logs?limit=4&cursor=${first.nextCursor}`);
  assert.deepEqual([...first.items, ...second.items], logs);
  assert.equal(second.nextCursor, undefined);
  await assert.rejects(owner.get(`${hosted.path}/logs?cursor=nonsense`), /invalid_argument/);
});

test("the upstream's faults degrade a server, and its callers' mistakes do not", async () => {
  const hosted = await create({ spec });
  await callEach(hosted, 'missing', 'missing', 'missing', 'busy', 'busy');
  assert.equal((await checksOf(hosted)).runtime, 'passed');
  await callEach(hosted, 'busy');
  assert.equal((await checksOf(hosted)).runtime, 'failed');
  const [degraded, ...others] = await itemsOf('/servers?status=degraded');
  assert.deepEqual([degraded.id, others], [hosted.id, []]);
  assert.equal(degraded.statusReason, 'The upstream failed 3 of 6 calls in the last hour.');
});
