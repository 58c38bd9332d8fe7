// Tests that REST and MCP offer the same operations, and that both say what is wrong with a request.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { demoPassword, startDemo } from '../support/server.ts';

const demo = await startDemo();
after(() => demo.kill());
const owner = await demo.signIn();
const operations = await demo.mcp(owner.token);

test('every tool has a REST route of the same name and summary', async () => {
  const { paths } = await owner.get('/openapi.json');
  const routes = Object.values(paths).flatMap(Object.values);
  const tools = await operations.tools();
  assert.ok(tools.length > 0);
  for (const { name, description } of tools) {
    assert.equal(routes.find(({ operationId }) => operationId === name)?.summary, description, name);
  }
});

test('both give the same result and the same failure', async () => {
  assert.deepEqual(
    await operations.call('mcpstackListGateways', { limit: 1 }),
    await owner.get('/gateways?limit=1'),
  );
  const failure = { message: 'invalid_argument: "limit" must be at most 1000.' };
  await assert.rejects(operations.call('mcpstackListGateways', { limit: 1001 }), failure);
  await assert.rejects(owner.get('/gateways?limit=1001'), failure);
});

test('a bad request is named, and changes nothing', async () => {
  const before = await owner.get('/audit-events');
  const helpdesk = '/servers/srv_helpdesk';
  for (const [method, path, body, status, cause] of [
    ['PATCH', helpdesk, '{"name": "x",}', 400, /Malformed JSON at line 1, column 14/],
    ['PATCH', helpdesk, '["name"]', 400, /must be a JSON object/],
    ['PATCH', helpdesk, '{"nmae": "x"}', 400, /"nmae" is not a known argument/],
    ['PATCH', helpdesk, '{"name": "  "}', 400, /blank/],
    ['PATCH', helpdesk, '{"name": "a", "name": "b"}', 400, /given twice/],
    ['PATCH', helpdesk, '{"serverId": "srv_payments", "name": "x"}', 400, /given twice/],
    ['PATCH', helpdesk, `{"name": ${'['.repeat(100_000)}`, 400, /128 levels/],
    [
      'PATCH',
      `${helpdesk}/tools`,
      '{"toolNames": ["listMacros", "no"], "enabled": true}',
      404,
      /no tool named "no"/,
    ],
    ['PATCH', '/servers/srv_docs', '{"name": "x"}', 403, /built in/],
    ['GET', `${helpdesk}/logs?limit=ten`, undefined, 400, /"limit" must be an integer/],
    ['GET', `${helpdesk}/logs?cursor=x`, undefined, 400, /cursor/],
    ['PUT', helpdesk, '{}', 405, /GET, PATCH, DELETE/],
    ['GET', '/nothing', undefined, 404, /openapi\.json/],
  ]) {
    const headers = { authorization: `Bearer ${owner.token}` };
    const response = await fetch(`${demo.url}/api/v1${path}`, { method, headers, body });
    assert.match((await response.json()).error.message, cause);
    assert.equal(response.status, status, `${method} ${path}`);
  }
  assert.deepEqual(await owner.get('/audit-events'), before);
});

test('text that looks like SQL or markup stays text', async () => {
  const name = `'); DROP TABLE servers; -- <b>"é😀`;
  await owner.patch('/servers/srv_payments', { name });
  const { items } = await owner.get(`/servers?search=${encodeURIComponent(name)}`);
  assert.deepEqual(
    items.map((server) => server.name),
    [name],
  );
});

test('a large body needs a token', async () => {
  const { status } = await demo.rest().send('POST', '/servers', { openApiSpec: 'x'.repeat(2 << 20) });
  assert.equal(status, 413);
});

test('an MCP address may end in a slash', async () => {
  const withSlash = await demo.mcp(owner.token, 'srv_operations/');
  assert.deepEqual(await withSlash.tools(), await operations.tools());
});

test("a call by a member of two organizations is logged in its target's, without the plan's figures", async () => {
  const globex = await demo.signIn('owner@globex.test');
  const { url } = await globex.post('/invitations', { email: 'owner@acme.test', role: 'developer' });
  await demo.rest().post('/links/redeem', { token: url.split('#')[1], password: demoPassword });

  await operations.call('mcpstackGetMcpServerDeployment', { serverId: 'srv_crm' });
  const second = { name: 'Second', mcpUrl: demo.samplesUrl, organizationId: 'org_globex' };
  await assert.rejects(operations.call('mcpstackCreateMcpServer', second), /Free plan/);

  const logged = async (rest) => (await rest.get('/servers/srv_operations/logs')).items;
  const theirs = await logged(globex);
  assert.deepEqual(
    theirs.map(({ tool }) => tool),
    ['mcpstackCreateMcpServer', 'mcpstackGetMcpServerDeployment'],
  );
  assert.equal(theirs[0].error, 'quota_exceeded: A limit of the plan was reached.');
  assert.doesNotMatch(JSON.stringify(await logged(owner)), /CreateMcpServer|Deployment/);
});
