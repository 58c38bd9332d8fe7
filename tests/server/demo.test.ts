import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { type Rest, type Server, startDemo, temporaryFolder } from '../support/server.ts';

const data = temporaryFolder();
const byId = (items, describeItem) => Object.fromEntries(items.map((item) => [item.id, describeItem(item)]));
const builtIn = {
  srv_operations: ['MCP Stack Operations', 'built_in', 'healthy', undefined],
  srv_docs: ['MCP Stack Docs', 'built_in', 'healthy', undefined],
};

async function serversOf(rest) {
  const { items } = await rest.get('/servers');
  return byId(items, ({ name, kind, status, gatewayId }) => [name, kind, status, gatewayId]);
}

for (const start of ['on its first start', 'after a restart on another port']) {
  describe(`the demo ${start}`, () => {
    let demo: Server;
    let acme: Rest;
    let globex: Rest;
    before(async () => {
      demo = await startDemo({ data });
      [acme, globex] = await Promise.all([demo.signIn(), demo.signIn('owner@globex.test')]);
    });
    after(() => demo.kill());

    test('has its users', async () => {
      const permissionsOf = async (email) => (await demo.signIn(email)).get('/permissions');
      assert.partialDeepStrictEqual(await acme.get('/permissions'), { organizationId: 'org_acme', role: 'owner' });
      assert.partialDeepStrictEqual(await globex.get('/permissions'), {
        organizationId: 'org_globex',
        role: 'owner',
      });
      assert.partialDeepStrictEqual(await permissionsOf('developer@acme.test'), {
        role: 'developer',
        manageServers: true,
        viewBilling: true,
      });
      const { role, viewBilling, editorOf } = await permissionsOf('viewer@acme.test');
      assert.deepEqual([role, viewBilling, editorOf], ['viewer', false, ['srv_inventory']]);
    });

    test('has its plans', async () => {
      const { plan, quotas } = (await acme.get('/dashboard/stats')).billing;
      assert.deepEqual([plan, quotas.map(({ limit }) => limit)], ['Team', [25, 10, 5, 100_000_000, 60]]);
      assert.equal(Math.round((100 * quotas.at(-1).used) / 60), 85);
      const second = { name: 'Second', openApiUrl: `${demo.samplesUrl}/helpdesk/openapi.json` };
      await assert.rejects(globex.post('/servers', second), /quota_exceeded/);
    });

    test('has its servers', async () => {
      assert.deepEqual(await serversOf(acme), {
        ...builtIn,
        srv_helpdesk: ['Helpdesk API', 'generated', 'healthy', 'gw_production'],
        srv_inventory: ['Inventory API', 'generated', 'degraded', 'gw_production'],
        srv_payments: ['Payments API', 'generated', 'failed', undefined],
        srv_weather: ['Weather Feed', 'connected', 'healthy', 'gw_partner'],
      });
      assert.deepEqual(await serversOf(globex), {
        ...builtIn,
        srv_crm: ['Globex CRM', 'generated', 'healthy', undefined],
      });
      assert((await acme.get('/servers/srv_helpdesk/analytics?range=30d')).totals.requests > 5000);

      const { tools } = await acme.get('/servers/srv_helpdesk');
      const named = (enabled) =>
        tools
          .filter((tool) => tool.enabled === enabled)
          .map(({ name }) => name)
          .sort();
      assert.deepEqual(named(true), ['addTicketNote', 'createTicket', 'getTicket', 'listTickets', 'updateTicket']);
      assert.deepEqual(named(false), ['deleteTicket', 'listMacros', 'searchCustomers']);
    });

    test('reaches its sample APIs', async () => {
      const helpdesk = await demo.mcp(acme.token, 'srv_helpdesk');
      assert.equal((await helpdesk.call('getTicket', { ticketId: 'T-100' })).id, 'T-100');
      const payments = await demo.mcp(acme.token, 'srv_payments');
      assert.equal((await payments.client.callTool({ name: 'listInvoices' })).isError, undefined);
      assert.equal((await acme.post('/servers/srv_weather/hosting-checks')).passed, true);
      assert.deepEqual((await acme.post('/servers/srv_helpdesk/refresh')).changed, []);
      await assert.rejects(acme.post('/servers/srv_payments/refresh'), /invalid_argument: .*line \d/i);
    });

    test('has its agents and Gateways', async () => {
      const agents = byId((await acme.get('/agents')).items, ({ name, servers, budget, builtIn }) =>
        builtIn ? [name] : [name, servers.map(({ id }) => id), Math.round(budget.spentUsd), budget.limitUsd],
      );
      assert.deepEqual(agents, {
        agt_operator: ['Dashboard Operator'],
        agt_support: ['Public Support'],
        agt_triage: ['Ticket Triage', ['srv_helpdesk'], 45, 50],
        agt_stock: ['Stock Checker', ['srv_inventory'], 2, 20],
      });
      const { totals, byUser } = await acme.get('/agents/agt_triage/usage');
      assert(byUser.find(({ name }) => name === 'user_1042').costUsd > totals.costUsd / 2);

      const gateways = byId((await acme.get('/gateways')).items, ({ name, activeGrantCount }) => [
        name,
        activeGrantCount,
      ]);
      assert.deepEqual(gateways, { gw_production: ['Production Gateway', 3], gw_partner: ['Partner Gateway', 0] });
    });
  });
}
