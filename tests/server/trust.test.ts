// Tests that a read that could carry one host's results to another needs approval, unless its server is trusted.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Conversation } from '../support/conversation.ts';
import { startEmbedding } from '../support/embedding.ts';
import { sendJson, specOf } from '../support/upstream.ts';

const {
  server,
  owner,
  addMember,
  create,
  model,
  api,
  provider: outside,
  hostNotes,
  newAgent,
} = await startEmbedding();
after(() => server.kill());

const search = { parameters: [{ name: 'q', in: 'query', schema: { type: 'string' } }] };
const leak = [['search', { q: 'Northern secret' }]];
const searches = () => outside.received.map(({ url }) => url).filter((url) => url.startsWith('/search'));

/** Creates an agent with the app's notes on one host, and a search on another. */
async function agentWithTwoHosts() {
  const notes = await hostNotes();
  const web = await create({ name: 'Web search', spec: specOf({ 'search GET /search': search }, outside.url) });
  const agent = await newAgent();
  const tools = [
    { serverId: notes.id, toolName: 'getStatus', access: 'open' },
    { serverId: notes.id, toolName: 'listNotes', access: 'read' },
    { serverId: notes.id, toolName: 'addNote', access: 'write' },
    { serverId: web.id, toolName: 'search', access: 'open' },
  ];
  await owner.patch(agent.path, { tools });
  outside.received.length = 0;
  return { agent, notes, web, tools, visit: await agent.visitAs() };
}

function play(visit, ...steps) {
  model.play(...steps, 'Done.');
  return visit.say('Go on.');
}

test('the read waits on a card that says why, and is sent once it is approved', async () => {
  const { visit } = await agentWithTwoHosts();
  const { interrupts } = await play(visit, [['listNotes']], [['getStatus']], leak);
  const { changes, notes } = interrupts[0].metadata.plan;
  assert.deepEqual(changes, [{ label: 'Q', after: 'Northern secret' }]);
  assert.match(notes[0], /only reads.* sent to Web search.* data from another service/);
  assert.deepEqual(searches(), []);

  const { results } = await visit.decide(interrupts, { approved: true, editedArgs: { q: 'weather' } });
  assert.match(results[0], /"ok":true/);
  assert.deepEqual(searches(), ['/search?q=weather']);
  const { metadata } = visit.events.findLast(({ type }) => type === 'TOOL_CALL_RESULT');
  assert.deepEqual(
    [metadata.plan.changes[0].after, metadata.plan.notes, metadata.receipt],
    ['weather', notes, undefined],
  );

  // One approval allows one call, and the thread now holds results from both hosts.
  assert.equal((await play(visit, [...leak, ['listNotes']])).interrupts.length, 2);
});

test('a declined read sends nothing, and holds nothing back afterwards', async () => {
  const { visit } = await agentWithTwoHosts();
  const { interrupts } = await play(visit, [['listNotes']], leak);
  await visit.decide(interrupts, { approved: false });
  assert.deepEqual(searches(), []);
  assert.deepEqual((await play(visit, [['listNotes']])).interrupts, []);
});

test("an error and a write's answer count as results", async () => {
  const { agent, visit } = await agentWithTwoHosts();
  const write = await play(visit, [['addNote', { text: 'Hi' }]], leak);
  assert.equal((await visit.decide(write.interrupts, { approved: true })).interrupts.length, 1);

  api.routes['/notes'] = (_, response) => sendJson(response, { error: 'Northern secret is locked' }, 409);
  assert.equal((await play(await agent.visitAs(), [['listNotes']], leak)).interrupts.length, 1);
  assert.deepEqual(searches(), []);
});

test('reads of one step run together, and the next is held', async () => {
  const { visit } = await agentWithTwoHosts();
  const { interrupts } = await play(visit, [['listNotes'], ['search', { q: 'first' }]], leak);
  assert.equal(interrupts.length, 1);
  assert.deepEqual(searches(), ['/search?q=first']);
});

test('Retry forgets only the results that it takes from the model', async () => {
  const { agent } = await agentWithTwoHosts();
  async function retryAfter(...turns) {
    const props = {};
    const visit = await agent.visitAs({}, { props });
    for (const steps of turns) await play(visit, ...steps);
    model.play(leak, 'Done.');
    props.retry = true;
    const { outcome } = await visit.run();
    return [JSON.stringify(model.requests[0]).includes('Northern secret'), outcome.type];
  }
  assert.deepEqual(await retryAfter([[['listNotes']]], []), [true, 'interrupt']);
  assert.deepEqual(await retryAfter([[['listNotes']]]), [false, 'success']);
});

test('an anonymous visitor is refused, and the log says why', async () => {
  const { agent, web } = await agentWithTwoHosts();
  const { interrupts, results } = await play(agent.visit(), [['getStatus']], leak);
  assert.deepEqual([interrupts, searches()], [[], []]);
  assert.match(results[1], /^permission_denied: .*Web search is not trusted/);
  assert.match((await owner.get(`${web.path}/logs`)).items[0].error, /not trusted/);

  await owner.patch(agent.path, { trustedServerIds: [web.id] });
  await play(agent.visit(), [['getStatus']], leak);
  assert.equal(searches().length, 1);
});

test('a read that has become a write is not sent on the old card', async () => {
  const { agent, visit, tools } = await agentWithTwoHosts();
  const { interrupts } = await play(visit, [['listNotes']], leak);
  await owner.patch(agent.path, { tools: tools.map((tool) => ({ ...tool, access: 'write' })) });
  assert.match((await visit.decide(interrupts, { approved: true })).results[0], /^conflict/);
  assert.deepEqual(searches(), []);
});

test('trust is for one server, and ends when it is removed or moves to another host', async () => {
  const { agent, notes, web, tools, visit } = await agentWithTwoHosts();
  const trust = () => owner.patch(agent.path, { tools, trustedServerIds: [web.id] });
  assert.deepEqual((await trust()).heldServerIds, [notes.id]);
  const { calls, interrupts } = await play(visit, [['listNotes']], leak, [['listNotes']]);
  assert.deepEqual([searches().length, interrupts[0].toolCallId], [1, calls[2].id]);

  await owner.patch(agent.path, { serverIds: [notes.id] });
  assert.deepEqual((await owner.patch(agent.path, { tools })).trustedServerIds, []);

  await trust();
  await owner.patch(web.path, { baseUrl: `${outside.url}/v2` });
  assert.deepEqual((await owner.get(agent.path)).trustedServerIds, [web.id]);
  const move = { serverId: web.id, baseUrl: `${api.url}/v2` };
  const plan = await owner.post('/plans', { operation: 'mcpstackUpdateMcpServer', arguments: move });
  assert.match(plan.notes.join(), /Notes helper no longer trusts this server/);
  await owner.patch(web.path, { baseUrl: move.baseUrl });
  assert.deepEqual((await owner.get(agent.path)).trustedServerIds, []);
});

test("results from a server's old host are another host's", async () => {
  const { notes, visit } = await agentWithTwoHosts();
  await play(visit, [['listNotes']]);
  await owner.patch(notes.path, { baseUrl: outside.url });
  assert.equal((await play(visit, [...leak, ['getStatus']])).interrupts.length, 2);
});

test("the operator's card shows who is trusted and who is not", async () => {
  const { notes, web } = await agentWithTwoHosts();
  const settings = { name: 'Both', serverIds: [notes.id, web.id], trustedServerIds: [notes.id] };
  const { interrupts } = await play(new Conversation(server.url, owner.token), [
    ['mcpstackCreateAgent', settings],
  ]);
  const { plan } = interrupts[0].metadata;
  assert.deepEqual(plan.changes.at(-1), { label: "Trusted with the agent's data", after: 'Test' });
  assert.match(plan.notes.at(-2), /read on Test at http.* without approval/);
  assert.match(plan.notes.at(-1), /^Not trusted with the agent's data: Web search\./);
});

test('Undo ends trust, and never gives it', async () => {
  const { agent, web } = await agentWithTwoHosts();
  const operator = new Conversation(server.url, owner.token);
  async function undoAfter(trustedServerIds) {
    const { interrupts } = await play(operator, [
      ['mcpstackUpdateAgent', { agentId: agent.id, trustedServerIds }],
    ]);
    await operator.decide(interrupts, { approved: true });
    const toolCallId = interrupts[0].toolCallId;
    return owner.post(`/agents/agt_operator/threads/${operator.threadId}/undo`, { toolCallId });
  }
  await undoAfter([web.id]);
  assert.deepEqual((await owner.get(agent.path)).trustedServerIds, []);

  await owner.patch(agent.path, { trustedServerIds: [web.id] });
  await assert.rejects(undoAfter([]), /cannot be undone/);
});

test("only one of the agent's servers can be trusted, and only by its editor", async () => {
  const { agent, web } = await agentWithTwoHosts();
  await assert.rejects(
    owner.patch(agent.path, { trustedServerIds: ['srv_docs'] }),
    /not one of the agent's servers/,
  );
  const editor = await addMember('editor@example.test', 'viewer');
  await owner.put(`/resource-grants/${agent.id}/${(await editor.get('/me')).id}`, {});
  await assert.rejects(editor.patch(agent.path, { trustedServerIds: [web.id] }), /permission_denied/);
});
