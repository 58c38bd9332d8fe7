// Tests the choice of model, budgets and failures as a client sees them. tests/native/models tests the protocols.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { Conversation, eventsOf } from '../support/conversation.ts';
import { pageOrigin, Visit } from '../support/embedding.ts';
import { startScriptedModel } from '../support/model.ts';
import { listen, startDemo, startServer, temporaryFolder } from '../support/server.ts';
import { specOf } from '../support/upstream.ts';
import { Visitor } from '../support/visitor.ts';

// Each answer uses 1,000 tokens in and 500 out, and so costs a cent.
const claude = { status: 200, ports: [], ready: undefined };
const anthropic = await listen(async (request, response) => {
  await json(request);
  claude.ports.push(request.socket.remotePort);
  await claude.ready?.();
  response.writeHead(claude.status, { 'content-type': 'text/event-stream' });
  const events = [
    { type: 'message_start', message: { usage: { input_tokens: 1000 } } },
    { type: 'content_block_start', index: 0, content_block: { type: 'text', text: 'From Claude.' } },
    { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 500 } },
  ];
  response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
});

const scripted = await startScriptedModel();
const modelsFile = join(temporaryFolder(), 'models.json');
const settings = {
  'anthropic:mock': { price: { input: 1, output: 18 }, maxOutputTokens: 500 },
  'openai:scripted': {},
};
writeFileSync(modelsFile, JSON.stringify(settings));
const options = {
  flags: ['--model', 'anthropic:mock', '--models', modelsFile],
  env: { ...scripted.options.env, ANTHROPIC_BASE_URL: anthropic.url, ANTHROPIC_API_KEY: 'sk-ant-secret' },
};
const demo = await startDemo({ ...options });
after(() => demo.kill());
const owner = await demo.signIn();

const newAgent = (more = {}) => owner.post('/agents', { name: 'Helper', allowedOrigins: [pageOrigin], ...more });
const talkTo = ({ id }) => new Conversation(demo.url, owner.token, { agentId: id, tools: [] });
const budgetOf = async ({ id }) => (await owner.get(`/agents/${id}`)).budget;

test('the default model answers over one connection, and each message keeps its tokens and cost', async () => {
  const agent = await newAgent();
  const conversation = talkTo(agent);
  await conversation.say('One');
  assert.equal((await conversation.say('Two')).text, 'From Claude.');
  assert.deepEqual(conversation.events.at(-1).usage, [
    { inputTokens: 1000, outputTokens: 500, cachedInputTokens: 0 },
  ]);
  assert.equal(new Set(claude.ports).size, 1);
  assert.equal((await budgetOf(agent)).spentUsd, 0.02);

  const [{ id }] = (await owner.get(`/agents/${agent.id}/conversations`)).items;
  const { messages } = await owner.get(`/agents/${agent.id}/conversations/${id}`);
  const { model, inputTokens, outputTokens, costUsd } = messages.at(-1);
  assert.deepEqual([model, inputTokens, outputTokens, costUsd], ['anthropic:mock', 1000, 500, 0.01]);
});

test('an agent has a model of its own, from those offered, and one without a price shows as unpriced', async () => {
  await assert.rejects(newAgent({ model: 'openai:dearest' }), /one of planner, anthropic:mock, openai:scripted/);
  const agent = await newAgent({ model: 'openai:scripted', monthlyBudgetUsd: 1 });
  scripted.play('From the script.');
  assert.equal((await talkTo(agent).say('Hi')).text, 'From the script.');

  const { totals, budget } = await owner.get(`/agents/${agent.id}/usage`);
  assert.deepEqual([totals.costUsd, totals.unpricedTokens], [0, totals.inputTokens + totals.outputTokens]);
  assert.equal(budget.remainingUsd, (1e6 - totals.unpricedTokens) / 1e6);

  const choosing = new Visit(demo.url, agent, { props: { model: 'anthropic:mock' } });
  await assert.rejects(choosing.say('Hi'), /cannot choose/);
});

test('a crowd of visitors cannot overspend, and is told nothing of the budget', async () => {
  const agent = await newAgent({ anonymousBudgetUsd: 0.05 });
  const outcomes = await Promise.allSettled(
    Array.from({ length: 20 }, () => new Visit(demo.url, agent).say('Hi')),
  );
  const refusals = outcomes.flatMap(({ reason }) => reason?.message ?? []);
  assert.equal(refusals.length, 16);
  assert.match(refusals[0], /^quota_exceeded: This assistant has reached its usage limit/);
  assert.equal((await budgetOf(agent)).spentUsd, 0.04);
  assert.equal((await talkTo(agent).say('Hi')).text, 'From Claude.');
});

test('a crowd of visitors is answered in full while the budget lasts', async () => {
  // The budget covers what fifty calls really cost, but not all their reservations at once.
  const agent = await newAgent({ anonymousBudgetUsd: 0.52 });
  const answers = await Promise.all(Array.from({ length: 50 }, () => new Visit(demo.url, agent).say('Hi')));
  assert(answers.every(({ text }) => text === 'From Claude.'));
  assert.equal((await budgetOf(agent)).spentUsd, 0.5);
});

test('when the provider fails, the operator offers the planner in the same thread', async (t) => {
  claude.status = 401;
  t.after(() => Object.assign(claude, { status: 200 }));
  const conversation = new Conversation(demo.url, owner.token);
  await assert.rejects(conversation.say('List all agents'), /did not accept the API key/);
  assert.equal(conversation.events.at(-1).metadata.offerPlanner, true);
  assert.equal((await eventsOf(await conversation.attach())).at(-1).metadata.offerPlanner, true);

  const events = await eventsOf(await conversation.post({ forwardedProps: { model: 'planner', retry: true } }));
  assert.equal(events[0].metadata.model, 'planner');
  assert(events.some(({ toolCallName }) => toolCallName === 'mcpstackListAgents'));
  assert.doesNotMatch(demo.output, /sk-ant-secret/);
});

test('when the provider fails, the planner finishes the run of the support widget without asking it again', async (t) => {
  Object.assign(claude, { status: 401, ports: [] });
  t.after(() => Object.assign(claude, { status: 200 }));
  const { calls, links } = await new Visitor(demo.url).ask('Does it work with Ollama?');
  assert.ok(calls.length > 0 && links.length > 0);
  assert.equal(claude.ports.length, 1);
});

test('the support widget goes on with the planner at its cap, even before there is an organization', async (t) => {
  const server = await startServer({ ...options, flags: [...options.flags, '--support-budget', '0.015'] });
  t.after(() => server.kill());
  assert.equal((await new Visitor(server.url).ask('Does it work with Ollama?')).text, 'From Claude.');
  const visitor = new Visitor(server.url);
  let model = '';
  visitor.client.subscribe({
    onEvent({ event }) {
      model = event.metadata?.model ?? model;
    },
  });
  const { links } = await visitor.ask('Does it work with Ollama?');
  assert.match(links[0], /^\/docs\//);
  assert.equal(model, 'planner');

  const path = `/api/v1/agents/agt_support/threads/${visitor.client.threadId}/events`;
  const attached = await eventsOf(await fetch(server.url + path, { headers: { origin: server.url } }));
  assert.equal(attached.at(-1).metadata.model, 'planner');
});

test('a refused table or chart is answered with a call that works', async (t) => {
  const server = await startDemo(scripted.options);
  t.after(() => server.kill());
  const { token } = await server.signIn();
  const talk = () => new Conversation(server.url, token, { route: '/mcp-servers/srv_helpdesk/logs' });
  const [table, chart] = ['renderPaginatedResourceList', 'renderOperationsChart'];
  const page = { source: 'serverRequestLogs' };
  const listing = [['mcpstackListMcpServers']];

  for (const [before, tool, mistaken, expected] of [
    [[], table, { title: 'T', page, from: 'logs', limit: 5 }, { page }],
    [[], table, { title: 'T', page: { ...page, params: { agentId: 'agt_1' } } }, { page }],
    [[listing], table, { title: 'T', rows: [{ name: 'Made up' }] }, { from: 'r1' }],
    [[listing], chart, { title: 'T', from: 'servers' }, { from: 'r1', kind: 'bar' }],
  ]) {
    scripted.play(...before, [[tool, mistaken]], 'Sorry.');
    await talk().say('Show it');
    const advised = JSON.parse(scripted.results().at(-1).split('request needs: ')[1]);
    assert.partialDeepStrictEqual(advised, { title: 'T', ...expected });

    scripted.play(...before, [[tool, advised]], 'Done.');
    const { results } = await talk().say('Show it');
    assert.match(results.at(-1), /^\{"route"/, 'the browser ran it');
  }

  scripted.play([[chart, { title: 'T', kind: 'bar', from: 'r1', x: 'name', y: ['calls'] }]], 'Sorry.');
  assert.match((await talk().say('Show it')).results[0], /First call a tool that lists the data/);

  const blanks = { from: '', columns: null, rows: [], page: { ...page, maxRows: 0, params: { agentId: '' } } };
  scripted.play([[table, { title: 'T', ...blanks }]], 'Done.');
  assert.deepEqual((await talk().say('Show it')).calls[0].args, { title: 'T', page });
});

test('an agent with 300 tools finds the one that it needs', async () => {
  const operations = Array.from({ length: 299 }, (_, index) => [`getReport${index} GET /reports/${index}`, {}]);
  const spec = specOf(
    { ...Object.fromEntries(operations), 'listTickets GET /tickets': {} },
    `${demo.samplesUrl}/helpdesk`,
  );
  const server = await owner.post('/servers', { name: 'Large', openApiSpec: JSON.stringify(spec) });
  const agent = await newAgent({ model: 'openai:scripted', serverIds: [server.id] });
  scripted.play([['findTools', { query: 'tickets' }]], [['callTool', { name: 'listTickets', arguments: {} }]]);
  const { calls, interrupts } = await talkTo(agent).say('Anything new?');

  const [first, second] = scripted.requests;
  assert.deepEqual(second.tools, first.tools);
  assert.match(first.messages[0].content, /\nlistTickets/);
  assert.match(scripted.results()[0], /\{"name":"listTickets"/);
  assert.equal(calls.at(-1).name, 'listTickets');
  assert.equal(interrupts.length, 1);
});

test('a call that a crash cuts off stays counted', async (t) => {
  const agent = await newAgent();
  const { promise: asked, resolve } = Promise.withResolvers();
  claude.ready = () => new Promise(() => resolve());
  t.after(() => Object.assign(claude, { ready: undefined }));
  await talkTo(agent).post({ messages: [{ id: 'm', role: 'user', content: 'Hi' }] });
  await asked;
  await demo.restart();
  const { totals } = await owner.get(`/agents/${agent.id}/usage`);
  assert.deepEqual([totals.modelCalls, totals.inputTokens > 0, totals.outputTokens], [1, true, 0]);
});
