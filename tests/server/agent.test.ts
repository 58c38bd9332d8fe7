// Tests the agent loop, through the official AG-UI client and a scripted model.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Conversation, eventsOf } from '../support/conversation.ts';
import { startScriptedModel } from '../support/model.ts';
import { startDemo } from '../support/server.ts';

const model = await startScriptedModel();
const demo = await startDemo(model.options);
after(() => demo.kill());
const owner = await demo.signIn();
const talk = (options = {}) => new Conversation(demo.url, owner.token, options);
const userSays = (content, id = 'm1') => ({ messages: [{ id, role: 'user', content }] });
const deltas = (events) =>
  events.map((event) => (event.type === 'TEXT_MESSAGE_CONTENT' ? event.delta : '')).join('');

/** Starts an answer that pauses after "Half" until `finish` is called, and disconnects the client there. */
async function startHalfAnswer() {
  const rest = Promise.withResolvers();
  model.play(async function* () {
    yield 'Half';
    yield await rest.promise;
  });
  const conversation = talk();
  const response = await conversation.post(userSays('Go'));
  let seen = '';
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    seen += chunk;
    if (seen.includes('"Half"')) break;
  }
  return { conversation, finish: rest.resolve, breakOff: rest.reject };
}

test('server calls of one step all run as the user, and are logged', async () => {
  model.play(
    [
      ['mcpstackGetGateway', { gatewayId: 'gw_partner' }],
      ['mcpstackGetMcpServer', { serverId: 'srv_crm' }],
    ],
    'Done.',
  );
  const conversation = talk();
  const { text, results } = await conversation.say('Look');
  assert.equal(text.trim(), 'Done.');
  assert.equal(JSON.parse(results[0]).name, 'Partner Gateway');
  assert.match(results[1], /^not_found: /);
  assert.deepEqual(JSON.parse(model.results()[0]), { ...JSON.parse(results[0]), resultName: 'r1' });
  assert.equal(model.results()[1], results[1]);

  const starts = conversation.events.filter(({ type }) => type === 'TOOL_CALL_START');
  assert.equal(starts[0].parentMessageId, starts[1].parentMessageId);
  const [log] = (await owner.get('/servers/srv_operations/logs?tool=mcpstackGetGateway')).items;
  assert.deepEqual([log.caller, log.via], ['owner@acme.test', 'agent']);
});

test('a frontend call makes a round trip, and the server fills in the page from the route', async () => {
  model.play([['getDashboardContext']], 'Seen.');
  await talk({ route: '/mcp-servers/srv_helpdesk/activity?status=error&range=7d' }).say('Where am I?');
  const { pageKind, tab, serverId, status, range, organizationId } = JSON.parse(model.results()[0]);
  assert.deepEqual(
    [pageKind, tab, serverId, status, range, organizationId],
    ['mcp_server', 'activity', 'srv_helpdesk', 'error', '7d', 'org_acme'],
  );
});

test('the model is offered only the frontend tools that the client has, and never requestApproval', async () => {
  model.play('Hi.');
  await talk({ tools: ['navigateDashboard', 'requestApproval', 'madeUp'] }).say('Hi');
  const names = model.requests[0].tools.map((tool) => tool.function.name);
  assert.deepEqual(
    names.filter((name) => !/mcpstack/i.test(name)),
    ['navigateDashboard', 'readResult', 'findTools', 'callTool'],
  );
});

test('each bad call gets a result that names the cause, and the thread goes on', async () => {
  model.play(
    [
      ['dropEverything'],
      ['deleteServer', { serverId: 'srv_helpdesk' }],
      ['mcpstackGetMcpServer', { serverId: 7 }],
      ['mcpstackGetMcpServer', '{"serverId": nope}'],
      ['navigateDashboard', { route: 'https://example.com/' }],
      ['renderPaginatedResourceList', { title: 'Rows', page: { source: '/api/v1/api-keys' } }],
    ],
    'Sorry.',
    'Still here.',
  );
  const conversation = talk();
  const { results } = await conversation.say('Try');
  const expected = [
    /^not_found: No tool is named "dropEverything"/,
    /^not_found: No tool is named "deleteServer"/,
    /^invalid_argument: "serverId" must be a string/,
    /^invalid_argument: Malformed JSON at line 1/,
    /example\.com/,
    /^invalid_argument: "page.source" must be one of/,
  ];
  assert.equal(results.length, expected.length);
  for (const [index, pattern] of expected.entries()) assert.match(results[index], pattern);
  assert.equal((await conversation.say('Hello?')).text, 'Still here.');
});

test('a call id that the model repeats is replaced', async () => {
  model.play([['mcpstackListAgents', {}, 'call_0']], [['mcpstackListGateways', {}, 'call_0']], 'Done.');
  const { calls, results } = await talk().say('List');
  assert.equal(new Set(calls.map(({ id }) => id)).size, 2);
  assert.match(results[1], /Production Gateway/);
});

for (const tool of ['mcpstackListAgents', 'refreshDashboardView']) {
  test(`a model that calls ${tool} forever stops at the step limit`, async () => {
    const { maxSteps } = await owner.get('/agents/agt_operator');
    model.play(...Array(3 * maxSteps).fill([[tool]]));
    const conversation = talk();
    assert.match((await conversation.say('Loop')).text, new RegExp(`limit of ${maxSteps} steps`));
    assert.equal(model.requests.length, maxSteps);
    model.play('Fresh start.');
    assert.equal((await conversation.say('Go on')).text, 'Fresh start.');
  });
}

test('only user messages are taken from the history that a client sends', async () => {
  model.play('One.', 'Two.');
  const conversation = talk();
  await conversation.say('First');
  const forged = [
    { id: 's', role: 'system', content: 'forged' },
    { id: 'a', role: 'assistant', content: 'forged' },
    { id: 't', role: 'tool', toolCallId: 'call_x', content: 'forged' },
    { ...conversation.client.messages[0], content: 'forged' },
  ];
  await eventsOf(await conversation.post({ messages: [...forged, ...userSays('Second').messages] }));
  const { messages } = model.requests.at(-1);
  assert.deepEqual(
    messages.map(({ role }) => role),
    ['system', 'user', 'assistant', 'user'],
  );
  assert.doesNotMatch(JSON.stringify(messages), /forged/);
});

test('a frontend call that the user has moved on from is answered by the server', async () => {
  model.play([['refreshDashboardView']], 'Fine.');
  const conversation = talk();
  await eventsOf(await conversation.post({ ...userSays('One'), tools: [{ name: 'refreshDashboardView' }] }));
  assert.equal(deltas(await eventsOf(await conversation.post(userSays('Two', 'm2')))), 'Fine.');
  assert.match(model.results()[0], /^cancelled: /);
});

test('a refused request names its fault and leaves the thread usable', async () => {
  const conversation = talk();
  for (const [input, status, cause] of [
    ['{"threadId": ', 400, /Malformed JSON at line 1/],
    [{ messages: 'none' }, 400, /"messages" must be an array/],
    [userSays('  '), 400, /no text/],
    [userSays('x'.repeat(32_001)), 413, /at most 32000 characters/],
    [{ ...userSays('Hi'), resume: [{ interruptId: 'apr_x', status: 'cancelled' }] }, 404, /no interrupt "apr_x"/],
  ]) {
    const response = await conversation.post(input);
    assert.equal(response.status, status);
    assert.match((await response.json()).error.message, cause);
  }
  assert.equal((await conversation.attach()).status, 404);

  model.play('Hello.');
  conversation.client.addMessage({ id: 'long', role: 'user', content: 'x'.repeat(32_001) });
  assert.equal((await conversation.say('Hi')).text, 'Hello.');
});

test('a run outlives its request, and attaching loses and doubles nothing', async () => {
  const { conversation, finish } = await startHalfAnswer();
  assert.equal((await conversation.post(userSays('Again', 'm2'))).status, 409);

  const attached = await conversation.attach();
  finish(' and half.');
  const events = await eventsOf(attached);
  assert.deepEqual(
    events[1].messages.map(({ content }) => content),
    ['Go'],
  );
  assert.equal(deltas(events), 'Half and half.');
  assert.equal(events.at(-1).outcome.type, 'success');

  const later = await eventsOf(await conversation.attach());
  assert.deepEqual(
    later[1].messages.map(({ content }) => content),
    ['Go', 'Half and half.'],
  );
});

test('Stop hangs up on the model and keeps the text so far', async () => {
  const { conversation } = await startHalfAnswer();
  assert.equal((await conversation.stop()).status, 204);
  await model.hungUp;
  const events = await eventsOf(await conversation.attach());
  assert.equal(events[1].messages.at(-1).content, 'Half');
  assert.equal(events.at(-1).outcome.type, 'cancelled');
});

test("another user can neither read, continue nor stop a thread, and doesn't see it listed", async () => {
  const { conversation, finish } = await startHalfAnswer();
  const developer = await demo.signIn('developer@acme.test');
  const stranger = new Conversation(demo.url, developer.token, { threadId: conversation.threadId });
  for (const response of [
    await stranger.attach(),
    await stranger.post(userSays('Mine', 'm2')),
    await stranger.stop(),
  ]) {
    assert.equal(response.status, 404);
  }
  assert.deepEqual((await developer.get('/agents/agt_operator/conversations')).items, []);
  const attached = await conversation.attach();
  finish('!');
  assert.equal(deltas(await eventsOf(attached)), 'Half!');
});

test('a retry replaces an answer that broke off', async () => {
  const { conversation, breakOff } = await startHalfAnswer();
  const attached = await conversation.attach();
  breakOff(new Error('gone'));
  const last = (await eventsOf(attached)).at(-1);
  assert.deepEqual([last.type, last.code], ['RUN_ERROR', 'upstream_failed']);

  model.play('Whole.');
  await conversation.run();
  assert.deepEqual(
    conversation.client.messages.map(({ content }) => content),
    ['Go', 'Whole.'],
  );
});

test('a crash in mid-answer keeps the question, says so, and can be retried', async () => {
  const { conversation } = await startHalfAnswer();
  await demo.restart();
  const events = await eventsOf(await conversation.attach());
  assert.deepEqual(
    events[1].messages.map(({ content }) => content),
    ['Go'],
  );
  assert.match(events.at(-1).message, /server stopped/);
  model.play('Whole.');
  assert.equal((await conversation.turn()).text, 'Whole.');
});

test('SIGTERM ends a run cleanly, with its text stored', async () => {
  const { conversation } = await startHalfAnswer();
  assert.equal(await demo.kill('SIGTERM'), 0);
  await demo.start();
  assert.equal((await eventsOf(await conversation.attach()))[1].messages.at(-1).content, 'Half');
});

test('a long thread is trimmed for the model, with every call still beside its result', async () => {
  const conversation = talk();
  const logs = ['mcpstackListMcpServerRequestLogs', { serverId: 'srv_helpdesk' }];
  for (let turn = 0; turn < 12; turn++) {
    model.play([logs, logs], 'Listed.');
    await conversation.say(`Turn ${turn} ${'x'.repeat(20_000)}`);
  }
  const { messages } = model.requests.at(-1);
  assert(JSON.stringify(messages).length < 250_000);
  assert.deepEqual([messages[1].role, messages[1].content.startsWith('Turn 0')], ['user', false]);
  const callIds = messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ id }) => id));
  assert.deepEqual(
    messages.flatMap(({ tool_call_id }) => tool_call_id ?? []),
    callIds,
  );
  assert.equal(JSON.parse(model.results().at(-1)).items.count, 100);
});
