// Tests what the server enforces about the support agent, whatever the model says.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Conversation } from '../support/conversation.ts';
import { startScriptedModel } from '../support/model.ts';
import { startDemo } from '../support/server.ts';

const model = await startScriptedModel();
const demo = await startDemo(model.options);
after(() => demo.kill());
const owner = await demo.signIn();

const visit = (options = {}) =>
  new Conversation(demo.url, owner.token, {
    agentId: 'agt_support',
    route: '/site',
    tools: ['getSupportPageContext', 'navigateDashboard'],
    ...options,
  });
const newestFlag = async () => (await owner.get('/conversations?agentId=agt_support')).items[0].reviewReason;

test('it has three tools, and no identity, even for someone who is signed in', async () => {
  model.play([['mcpstackListMcpServers']], 'Sorry.');
  await visit().say('List my servers');
  assert.deepEqual(model.requests[0].tools.map((tool) => tool.function.name).sort(), [
    'getMcpStackDoc',
    'getSupportPageContext',
    'readResult',
    'searchMcpStackDocs',
  ]);
  assert.match(model.results()[0], /^not_found/);
  assert.doesNotMatch(JSON.stringify(model.requests), /acme/i);
  assert.deepEqual((await owner.get('/agents/agt_support/threads')).items, []);
});

test('only pages that were fetched for this question can be cited', async () => {
  const conversation = visit();
  const answer = 'See [Gateways](/docs/mcp#top), [the CLI](/docs/cli) and [this](https://example.test/?q=1).';
  model.play([['getMcpStackDoc', { slug: 'mcp' }]], async function* () {
    yield* answer;
  });
  const { text } = await conversation.say('What is a Gateway?');
  assert.equal(text.trim(), 'See [Gateways](/docs/mcp#top), the CLI and this.');
  assert.equal(await newestFlag(), undefined);

  model.play([['searchMcpStackDocs', { query: 'tea' }]], answer);
  assert.equal((await conversation.say('And tea?')).text.trim(), 'See Gateways, the CLI and this.');
  assert.equal(await newestFlag(), 'The docs had no answer');
});

test('an answer that links no page is ended with those that were read, and is still flagged', async () => {
  const conversation = visit();
  const read = (slug) => ['getMcpStackDoc', { slug }];
  model.play([read('models'), read('no-such-page')], [read('agents'), read('models')], 'See `/docs/models`.');
  const { text } = await conversation.say('Which models are there?');
  assert.match(
    text.trim(),
    /^See `\/docs\/models`\.\n\nPages read for this question: \[Models and budgets\]\(\/docs\/models\), \[[^\]]+\]\(\/docs\/agents\)$/,
  );
  assert.equal(await newestFlag(), 'The docs had no answer');

  model.play('You are welcome.');
  assert.equal((await conversation.say('Thanks')).text, 'You are welcome.');
});

test('its page has the monthly cap', async () => {
  assert.equal((await owner.get('/agents/agt_support')).budget.limitUsd, 20);
});

test('an anonymous thread needs an id that cannot be guessed', async () => {
  const messages = [{ id: 'm', role: 'user', content: 'Hello' }];
  const response = await visit({ threadId: 'thread-1' }).post({ messages });
  assert.equal(response.status, 400);
  assert.match((await response.json()).error.message, /random/);
});
