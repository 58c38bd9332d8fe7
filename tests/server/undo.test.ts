// Tests the receipts of approved writes, and undoing those writes.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Conversation, eventsOf } from '../support/conversation.ts';
import { startScriptedModel } from '../support/model.ts';
import { startDemo } from '../support/server.ts';

const model = await startScriptedModel();
const demo = await startDemo(model.options);
after(() => demo.kill());
const owner = await demo.signIn();

const helpdesk = { serverId: 'srv_helpdesk' };
const describe = (description) => ['mcpstackUpdateMcpServer', { ...helpdesk, description }];

async function write(call, { as = owner, conversation = new Conversation(demo.url, as.token) } = {}) {
  model.play([call], 'Done.');
  const { interrupts } = await conversation.say('Change it');
  await conversation.decide(interrupts, { approved: true });
  const { toolCallId, metadata } = conversation.events.findLast(({ type }) => type === 'TOOL_CALL_RESULT');
  const path = `/agents/agt_operator/threads/${conversation.threadId}/undo`;
  return { conversation, metadata, undo: (by = as) => by.post(path, { toolCallId }) };
}

async function settings() {
  const { name, description, timeoutMs, openApiUrl, tools } = await owner.get('/servers/srv_helpdesk');
  const gateways = (await owner.get('/servers')).items.map(({ gatewayId }) => gatewayId);
  const { prompt, maxSteps } = await owner.get('/agents/agt_triage');
  return { name, description, timeoutMs, openApiUrl, tools, gateways, prompt, maxSteps };
}

for (const call of [
  ['mcpstackUpdateMcpServer', { ...helpdesk, name: 'Other', description: '', timeoutMs: 500, openApiUrl: '' }],
  ['mcpstackUpdateMcpServerTool', { ...helpdesk, toolName: 'getTicket', enabled: false }],
  ['mcpstackBulkUpdateMcpServerTools', { ...helpdesk, toolNames: ['getTicket', 'listMacros'], enabled: true }],
  ['mcpstackAttachGatewayToMcpServer', { ...helpdesk, gatewayId: 'gw_partner' }],
  ['mcpstackAttachGatewayToMcpServer', { serverId: 'srv_payments', gatewayId: 'gw_partner' }],
  ['mcpstackDetachGatewayFromMcpServer', helpdesk],
  ['mcpstackUpdateAgent', { agentId: 'agt_triage', prompt: 'Be terse.', maxSteps: 30 }],
]) {
  test(`Undo puts back what ${call[0]} changed, once, and is audited`, async () => {
    const before = await settings();
    const { metadata, undo } = await write(call);
    assert.notDeepEqual(await settings(), before);
    const [made] = (await owner.get('/audit-events?limit=1')).items;
    assert.deepEqual([metadata.receipt.auditId, metadata.receipt.undo], [made.id, 'available']);

    assert.equal((await undo()).receipt.undo, 'done');
    assert.deepEqual(await settings(), before);
    const [undone] = (await owner.get('/audit-events?limit=1')).items;
    assert.equal(undone.summary, `Undo: ${made.summary}`);
    await assert.rejects(undo(), /conflict: .*undone already/);
  });
}

test('a receipt and its plan survive a reload, and the model learns of the Undo', async () => {
  const { conversation, metadata, undo } = await write(describe('For a while'));
  await undo();
  const { messages } = (await eventsOf(await conversation.attach()))[1];
  const result = messages.find(({ role }) => role === 'tool');
  assert.deepEqual(result.metadata, { ...metadata, receipt: { ...metadata.receipt, undo: 'done' } });
  assert.equal(result.metadata.plan.changes[0].after, 'For a while');

  model.play('Noted.');
  await conversation.say('And now?');
  assert.match(model.results()[0], /undoneByUser/);
});

test('Undo is refused once the target has changed', async () => {
  const { undo } = await write(describe('First'));
  await owner.patch('/servers/srv_helpdesk', { description: 'By hand' });
  await assert.rejects(undo(), /conflict: .*has changed since/);
  assert.equal((await settings()).description, 'By hand');
});

test('Undo does not confirm again a read that has become a write since', async () => {
  const stock = '/agents/agt_stock';
  const { undo } = await write([
    'mcpstackUpdateAgent',
    { agentId: 'agt_stock', serverIds: ['srv_inventory', 'srv_weather'] },
  ]);
  await owner.patch('/servers/srv_inventory', { baseUrl: `${demo.samplesUrl}/elsewhere` });
  await assert.rejects(undo(), /conflict: .*has changed since/);
  assert.deepEqual(new Set((await owner.get(stock)).tools.map(({ access }) => access)), new Set(['write']));
});

test('writes to one target can be undone newest first', async () => {
  const before = (await settings()).description;
  const first = await write(describe('One'));
  const second = await write(describe('Two'), { conversation: first.conversation });
  await assert.rejects(first.undo(), /conflict/);
  await second.undo();
  await first.undo();
  assert.equal((await settings()).description, before);
});

test('of many simultaneous requests, one undoes', async () => {
  const { undo } = await write(describe('Contested'));
  const outcomes = await Promise.allSettled(Array.from({ length: 10 }, () => undo()));
  assert.equal(outcomes.filter(({ status }) => status === 'fulfilled').length, 1);
});

test('a creation, and a write that changed nothing, leave a receipt without Undo', async () => {
  for (const call of [['mcpstackCreateGateway', { name: 'New' }], describe((await settings()).description)]) {
    const { metadata, undo } = await write(call);
    assert.deepEqual(Object.keys(metadata.receipt), ['auditId', 'at']);
    await assert.rejects(undo(), /cannot be undone/);
  }
});

test('Undo needs the thread and the permission of today', async () => {
  const developer = await demo.signIn('developer@acme.test');
  const { undo } = await write(describe('By the developer'), { as: developer });
  await assert.rejects(undo(owner), /not_found/);
  await owner.patch(`/members/${(await developer.get('/me')).id}`, { role: 'viewer' });
  await assert.rejects(undo(), /permission_denied/);
  assert.equal((await settings()).description, 'By the developer');
});
