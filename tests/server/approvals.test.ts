// Tests what the server enforces about writes that need approval, whatever the model and the client do.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { after, test } from 'node:test';
import { Conversation, eventsOf } from '../support/conversation.ts';
import { startScriptedModel } from '../support/model.ts';
import { listen, startDemo } from '../support/server.ts';

const upstream = { requests: 0, operationId: 'listThings' };
const silentRequest = Promise.withResolvers();
const specHost = await listen((request, response) => {
  upstream.requests++;
  if (request.url === '/silent') return silentRequest.resolve();
  const paths = { '/things': { get: { operationId: upstream.operationId, responses: {} } } };
  const spec = { openapi: '3.0.3', info: { title: 'Things', version: '1' }, paths };
  response.end(request.url === '/broken' ? '{"openapi": ' : JSON.stringify(spec));
});
const model = await startScriptedModel();
const demo = await startDemo({
  ...model.options,
  flags: [...model.options.flags, '--allow-upstream', specHost.host],
});
after(() => demo.kill());
const owner = await demo.signIn();

const yes = { approved: true };
const describe = (description) => ['mcpstackUpdateMcpServer', { serverId: 'srv_helpdesk', description }];
const helpdesk = () => owner.get('/servers/srv_helpdesk');
const names = async (path) => (await owner.get(path)).items.map(({ name }) => name);

async function propose(calls, token = owner.token) {
  model.play(calls);
  const conversation = new Conversation(demo.url, token);
  return { conversation, ...(await conversation.say('Change it')) };
}

test('a write is held with its plan, then made once with its audit entry', async () => {
  const before = (await helpdesk()).description;
  const { conversation, interrupts, calls } = await propose([describe('Approved')]);
  assert.equal(interrupts[0].toolCallId, calls[0].id);
  assert.deepEqual(interrupts[0].metadata.plan.changes, [{ label: 'Description', before, after: 'Approved' }]);
  assert.equal((await helpdesk()).description, before);

  await conversation.decide(interrupts, yes);
  assert.equal((await helpdesk()).description, 'Approved');
  const [entry] = (await owner.get('/audit-events?limit=1')).items;
  assert.deepEqual([entry.approvalId, entry.via, entry.actor], [interrupts[0].id, 'agent', 'owner@acme.test']);

  const replay = await conversation.decide(interrupts, yes);
  assert.match(replay.results[0], /^conflict: .*already answered/);
  assert.equal((await owner.get('/audit-events?limit=1')).items[0].id, entry.id);
});

test('an approval does not cover a consequence that its plan did not show', async () => {
  const disable = { serverId: 'srv_helpdesk', toolName: 'getTicket', enabled: false };
  const { conversation, interrupts } = await propose([['mcpstackUpdateMcpServerTool', disable]]);
  const { id } = await owner.post('/agents', { name: 'Latecomer', serverIds: [disable.serverId] });
  assert.match((await conversation.decide(interrupts, yes)).results[0], /^conflict: The plan has changed/);
  assert.equal((await helpdesk()).tools.find(({ name }) => name === 'getTicket').enabled, true);
  await owner.delete(`/agents/${id}`);
});

test('twenty approvals at once make one write', async () => {
  const name = randomUUID();
  const { conversation, interrupts } = await propose([['mcpstackCreateAgent', { name }]]);
  const resume = [{ interruptId: interrupts[0].id, status: 'resolved', payload: yes }];
  await Promise.all(Array.from({ length: 20 }, async () => (await conversation.post({ resume })).text()));
  assert.equal((await names('/agents')).filter((each) => each === name).length, 1);
});

test("a decline's reason reaches the model", async () => {
  const { conversation, interrupts } = await propose([describe('Declined')]);
  await conversation.decide(interrupts, { approved: false, reason: 'Too vague' });
  assert.deepEqual(model.results(), ['declined: The user declined: Too vague']);
  await conversation.decide(interrupts, yes);
  assert.notEqual((await helpdesk()).description, 'Declined');
});

test('a new message declines the write and is answered', async () => {
  const { conversation, interrupts } = await propose([describe('Skipped')]);
  model.play('Moving on.');
  await eventsOf(await conversation.post({ messages: [{ id: 'm2', role: 'user', content: 'Never mind' }] }));
  const { messages } = model.requests[0];
  assert.deepEqual(
    messages.slice(-2).map(({ role }) => role),
    ['tool', 'user'],
  );
  assert.match(messages.at(-2).content, /^declined: /);
  await conversation.decide(interrupts, yes);
  assert.notEqual((await helpdesk()).description, 'Skipped');
});

test('a client cannot supply the result of a held write', async () => {
  const { conversation, calls } = await propose([describe('Claimed')]);
  const messages = [{ id: 't', role: 'tool', toolCallId: calls[0].id, content: '{"ok":true}' }];
  assert.equal((await eventsOf(await conversation.post({ messages }))).at(-1).outcome.type, 'interrupt');
  assert.equal(model.requests.length, 1);
});

test('edited arguments are used, and checked like any others', async () => {
  for (const [editedArgs, result] of [
    [{ serverId: 'srv_helpdesk', description: 'Edited' }, /"editedArguments"/],
    [{ serverId: 'srv_helpdesk', description: 5 }, /^invalid_argument: "description" must be a string/],
    [{ serverId: 'srv_payments', description: 'Elsewhere' }, /^invalid_argument: .*another target/],
  ]) {
    const { conversation, interrupts } = await propose([describe('Proposed')]);
    assert.match((await conversation.decide(interrupts, { ...yes, editedArgs })).results[0], result);
    assert.equal((await helpdesk()).description, 'Edited');
  }
  assert.notEqual((await owner.get('/servers/srv_payments')).description, 'Elsewhere');
});

test('writes proposed together can be answered one by one', async () => {
  const disable = (toolName) => [
    'mcpstackUpdateMcpServerTool',
    { serverId: 'srv_helpdesk', toolName, enabled: false },
  ];
  const { conversation, interrupts } = await propose(['getTicket', 'createTicket', 'updateTicket'].map(disable));
  const answer = async (index, approved) => {
    const resume = [{ interruptId: interrupts[index].id, status: 'resolved', payload: { approved } }];
    return (await eventsOf(await conversation.post({ resume }))).at(-1).outcome.interrupts?.length;
  };
  assert.deepEqual([await answer(2, true), await answer(1, false), await answer(0, true)], [2, 1, undefined]);
  const enabled = (await helpdesk()).tools.filter((tool) => tool.enabled).map(({ name }) => name);
  assert.deepEqual(enabled.sort(), ['addTicketNote', 'createTicket', 'listTickets']);
});

test('an approval goes stale when anything about its target changes', async () => {
  const { conversation, interrupts } = await propose([describe('Stale')]);
  await owner.patch('/servers/srv_helpdesk/tools/listMacros', { enabled: true });
  assert.match((await conversation.decide(interrupts, yes)).results[0], /^conflict: The target has changed/);
  assert.notEqual((await helpdesk()).description, 'Stale');
});

test('permission is checked again when the write is made', async () => {
  const viewer = await demo.signIn('viewer@acme.test');
  const write = ['mcpstackUpdateMcpServer', { serverId: 'srv_inventory', name: 'Too late' }];
  const { conversation, interrupts } = await propose([write], viewer.token);
  await owner.delete(`/resource-grants/srv_inventory/${(await viewer.get('/me')).id}`);
  assert.match((await conversation.decide(interrupts, yes)).results[0], /^permission_denied: /);
});

test('nobody is asked about a write that permission, quota or the address rule refuses', async () => {
  const create = (openApiUrl) => ['mcpstackCreateMcpServer', { name: 'No', openApiUrl }];
  for (const [email, call, refusal] of [
    ['viewer@acme.test', create(specHost.url), /^permission_denied: /],
    ['owner@globex.test', create(specHost.url), /^quota_exceeded: The Free plan/],
    ['owner@acme.test', create(demo.url), /^invalid_argument: .*--allow-upstream/],
  ]) {
    const { interrupts, results } = await propose([call], (await demo.signIn(email)).token);
    assert.deepEqual(interrupts, []);
    assert.match(results[0], refusal);
  }
});

test('a new address is contacted only after approval, and a bad spec then changes nothing', async () => {
  const before = [upstream.requests, await names('/servers')];
  const create = ['mcpstackCreateMcpServer', { name: 'Broken', openApiUrl: `${specHost.url}/broken` }];
  const { conversation, interrupts } = await propose([create]);
  assert.equal(upstream.requests, before[0]);
  assert.match((await conversation.decide(interrupts, yes)).results[0], /^invalid_argument: .*line 1/);
  assert.deepEqual(await names('/servers'), before[1]);
  model.play('Still here.');
  assert.equal((await conversation.say('And now?')).text, 'Still here.');
});

test('a refresh is bound to the spec that was previewed', async () => {
  const { id } = await owner.post('/servers', { name: 'Things', openApiUrl: `${specHost.url}/spec` });
  upstream.operationId = 'previewed';
  const { conversation, interrupts } = await propose([['mcpstackRefreshMcpServerOpenApi', { serverId: id }]]);
  assert.match(JSON.stringify(interrupts[0].metadata.plan), /previewed/);
  upstream.operationId = 'swapped';
  assert.match((await conversation.decide(interrupts, yes)).results[0], /^conflict: The spec has changed/);
  assert.equal((await owner.get(`/servers/${id}`)).tools[0].name, 'listThings');
});

test('a pending approval survives a crash, and attaching shows it again', async () => {
  const { conversation, interrupts } = await propose([describe('After the crash')]);
  await demo.restart();
  assert.deepEqual((await eventsOf(await conversation.attach())).at(-1).outcome.interrupts, interrupts);
  await conversation.decide(interrupts, yes);
  assert.equal((await helpdesk()).description, 'After the crash');
});

test('Stop keeps the approved writes that have not begun from being made', async () => {
  const slow = ['mcpstackCreateMcpServer', { name: 'Slow', openApiUrl: `${specHost.url}/silent` }];
  const { conversation, interrupts } = await propose([slow, describe('After Stop')]);
  const turn = conversation.decide(interrupts, yes);
  await silentRequest.promise;
  await conversation.stop();
  assert.deepEqual(
    (await turn).results.map((result) => result.split(':')[0]),
    ['cancelled', 'cancelled'],
  );
  assert.notEqual((await helpdesk()).description, 'After Stop');
});
