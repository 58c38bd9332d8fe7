// Tests that a plan names what depends on its target, and that a write with the plan's digest does only what the
// plan showed.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startDemo } from '../support/server.ts';

const demo = await startDemo();
after(() => demo.kill());
const owner = await demo.signIn();
const serverId = 'srv_helpdesk';
const planOf = (operation, args) => owner.post('/plans', { operation, arguments: args });
const grants = (await owner.get('/gateways/gw_production/grants?status=active')).items;
const grantNames = grants.map(({ name, user }) => `${name} (${user})`);

test("a server's dependents are listed, to its own organization alone", async () => {
  const dependents = await owner.get(`/servers/${serverId}/dependents`);
  assert.deepEqual(
    [dependents.agents.map(({ name }) => name), dependents.gateway.name, dependents.grants.map(({ id }) => id)],
    [['Ticket Triage'], 'Production Gateway', grants.map(({ id }) => id)],
  );

  const { id } = await owner.post('/agents', { name: 'Docs reader', serverIds: ['srv_docs'] });
  const usesDocs = async (user) =>
    (await user.get('/servers/srv_docs/dependents')).agents.some((agent) => agent.id === id);
  assert.deepEqual([await usesDocs(owner), await usesDocs(await demo.signIn('owner@globex.test'))], [true, false]);
});

assert.ok(grantNames.length > 0, 'The demo has no grants for the plans to name');
const everyone = ['Ticket Triage', 'Production Gateway', ...grantNames];
const onlyPing = JSON.stringify({
  openapi: '3.0.3',
  info: { title: 'Ping', version: '1' },
  servers: [{ url: `${demo.samplesUrl}/helpdesk` }],
  paths: { '/ping': { get: { operationId: 'ping', responses: {} } } },
});
const cases = [
  ['deleteServer', { serverId }, everyone],
  ['deleteServer', { serverId: 'srv_inventory' }, ['Stock Checker', 'viewer@acme.test']],
  ['mcpstackUpdateMcpServer', { serverId, baseUrl: `${demo.samplesUrl}/v2` }, [...everyone, 'confirmed reads']],
  ['mcpstackUpdateMcpServerTool', { serverId, toolName: 'getTicket', enabled: false }, everyone],
  ['mcpstackRefreshMcpServerOpenApi', { serverId, openApiSpec: onlyPing }, everyone],
  ['deleteServerCredential', { serverId }, everyone],
  ['mcpstackDetachGatewayFromMcpServer', { serverId }, ['Production Gateway', ...grantNames]],
  [
    'mcpstackAttachGatewayToMcpServer',
    { serverId, gatewayId: 'gw_partner' },
    ['Production Gateway', ...grantNames],
  ],
  ['deleteGateway', { gatewayId: 'gw_production' }, ['Helpdesk API', 'Inventory API', ...grantNames]],
  ['deleteAgent', { agentId: 'agt_triage' }, [demo.samplesUrl]],
];
for (const [operation, args, names] of cases) {
  test(`the plan of ${operation} names ${names[0]} and the rest`, async () => {
    const notes = (await planOf(operation, args)).notes.join('\n');

    for (const name of names) assert(notes.includes(name), `${name} is not in: ${notes}`);
  });
}

test('a refresh does not count a disabled tool as a loss to the Gateway', async () => {
  const { notes } = await planOf('mcpstackRefreshMcpServerOpenApi', { serverId, openApiSpec: onlyPing });
  const note = notes.find((each) => each.startsWith('Production Gateway'));
  assert.deepEqual([note.includes('listTickets'), note.includes('deleteTicket')], [true, false]);
});

test('a write is refused once its plan is no longer the one that was shown', async () => {
  const target = { serverId: 'srv_payments' };
  const remove = ({ previewDigest }) => owner.delete(`/servers/srv_payments?previewDigest=${previewDigest}`);
  const shown = await planOf('deleteServer', target);
  await owner.post('/agents', { name: 'Latecomer', serverIds: [target.serverId] });
  await assert.rejects(remove(shown), /conflict: The plan has changed/);

  const current = await planOf('deleteServer', target);
  assert.match(current.notes.join(), /Latecomer/);
  await owner.patch('/servers/srv_payments', { description: 'No part of the plan' });
  await remove(current);
  await assert.rejects(owner.get('/servers/srv_payments'), /not_found/);
});

test('the digest of a plan that changes nothing is accepted', async () => {
  const same = { name: 'Helpdesk API' };
  const { previewDigest } = await planOf('mcpstackUpdateMcpServer', { serverId, ...same });
  assert.equal((await owner.patch(`/servers/${serverId}`, { ...same, previewDigest })).name, same.name);
});
