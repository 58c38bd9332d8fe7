// Tests a user's own threads, and the same threads as conversations that the team reviews.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Conversation, eventsOf } from '../support/conversation.ts';
import { startScriptedModel } from '../support/model.ts';
import { demoOwner, demoPassword, startDemo } from '../support/server.ts';

const model = await startScriptedModel();
const demo = await startDemo(model.options);
after(() => demo.kill());
const owner = await demo.signIn();
const viewer = await demo.signIn('viewer@acme.test');

const threads = '/agents/agt_operator/threads';
const titles = async (query = '') => (await owner.get(threads + query)).items.map(({ title }) => title);
const stored = async (conversation) => (await eventsOf(await conversation.attach()))[1].messages;
const retry = async (conversation) => eventsOf(await conversation.post({ forwardedProps: { retry: true } }));

async function talk(question, ...steps) {
  model.play(...steps);
  const conversation = new Conversation(demo.url, owner.token);
  return { conversation, path: `${threads}/${conversation.threadId}`, ...(await conversation.say(question)) };
}

test('history lists, pages, searches, renames and deletes, for the owner alone', async () => {
  const first = await talk('About apples', 'They are 100% red.');
  const second = await talk('About pears', 'They are green.');
  assert.deepEqual((await titles()).slice(0, 2), ['About pears', 'About apples']);
  const { nextCursor } = await owner.get(`${threads}?limit=1`);
  assert.deepEqual(await titles(`?limit=1&cursor=${nextCursor}`), ['About apples']);
  assert.deepEqual(await titles('?search=GREEN'), ['About pears']);
  assert.deepEqual(await titles('?search=0%25'), ['About apples']);
  await assert.rejects(titles('?limit=many'), /invalid_argument: limit/);

  assert.deepEqual((await viewer.get(`${threads}?search=apples`)).items, []);
  await assert.rejects(viewer.patch(first.path, { title: 'Mine' }), /not_found/);
  await assert.rejects(viewer.delete(first.path), /not_found/);

  await assert.rejects(owner.patch(first.path, { title: '  ' }), /no text/);
  await owner.patch(first.path, { title: 'Fruit' });
  await owner.delete(second.path);
  assert.deepEqual(await titles('?search=About'), ['Fruit']);
  assert.equal((await second.conversation.attach()).status, 404);
});

test('a rename outlasts the run in progress, and deleting stops one', async () => {
  const [begun, finish] = [Promise.withResolvers(), Promise.withResolvers()];
  const { conversation, path } = await talk('Slow', 'First.');
  model.play(async function* () {
    begun.resolve();
    yield await finish.promise;
  });
  const running = conversation.say('Again');
  await begun.promise;
  await owner.patch(path, { title: 'Renamed meanwhile' });
  finish.resolve('Second.');
  await running;
  assert.equal((await titles())[0], 'Renamed meanwhile');

  const hanging = Promise.withResolvers();
  model.play(async function* () {
    hanging.resolve();
    yield await new Promise(() => {});
  });
  const stopped = conversation.say('Once more');
  await hanging.promise;
  await owner.delete(path);
  await stopped;
  assert.equal(conversation.events.at(-1).outcome.type, 'cancelled');
});

test('Retry replaces the last answer, with its calls and its pending approval', async () => {
  const { conversation, interrupts } = await talk('Try', [
    ['mcpstackListGateways'],
    ['mcpstackCreateGateway', { name: 'A' }],
  ]);
  model.play('Better.');
  const events = await retry(conversation);
  assert.deepEqual(
    events[1].messages.map(({ content }) => content),
    ['Try'],
  );
  assert.deepEqual(
    (await stored(conversation)).map(({ content }) => content),
    ['Try', 'Better.'],
  );

  const resume = [{ interruptId: interrupts[0].id, status: 'resolved', payload: { approved: true } }];
  assert.equal((await conversation.post({ resume })).status, 404);
});

test('Retry keeps a write that was made', async () => {
  const { conversation, interrupts } = await talk('Make', [['mcpstackCreateGateway', { name: 'B' }]], 'Made.');
  await conversation.decide(interrupts, { approved: true });
  model.play('It is made.');
  await retry(conversation);
  const messages = await stored(conversation);
  assert.deepEqual(
    messages.map(({ role }) => role),
    ['user', 'assistant', 'tool', 'assistant'],
  );
  assert.equal(messages[3].content, 'It is made.');
});

test('a thumbs down flags the conversation, whose transcript shows its steps, until it is reviewed', async () => {
  const { conversation, path } = await talk(
    'Rate me',
    [['mcpstackListGateways'], ['getDashboardContext']],
    'Two.',
  );
  const messageId = conversation.client.messages.at(-1).id;
  await assert.rejects(owner.post(`${path}/feedback`, { messageId: 'none', rating: 'down' }), /not_found/);
  await owner.post(`${path}/feedback`, { messageId, rating: 'down' });

  const flagged = async () => (await owner.get('/conversations?needsReview=true&limit=1')).items[0];
  const { id, name, reviewReason } = await flagged();
  assert.deepEqual([name, reviewReason], ['Rate me', 'An answer got a thumbs down']);

  const conversationPath = `/agents/agt_operator/conversations/${id}`;
  const detail = await owner.get(conversationPath);
  assert.deepEqual(
    detail.messages[1].steps.map(({ tool, source, server }) => [tool, source, server]),
    [
      ['mcpstackListGateways', 'server', 'MCP Stack Operations'],
      ['getDashboardContext', 'browser', undefined],
    ],
  );
  assert.deepEqual([detail.messages[2].text, detail.messages[2].rating], ['Two.', 'down']);
  assert.doesNotMatch(JSON.stringify(detail), new RegExp(conversation.threadId));
  await assert.rejects(viewer.get(conversationPath), /not_found/);
  assert.deepEqual((await viewer.get('/conversations?agentId=agt_triage')).items, []);

  await owner.delete(`${conversationPath}/flag`);
  assert.notEqual((await flagged())?.id, id);
});

test('after a switch of organization, the threads of the first are neither listed nor continued', async () => {
  const { conversation } = await talk('In the first', 'Yes.');
  const globex = await demo.signIn('owner@globex.test');
  const { url } = await globex.post('/invitations', { email: demoOwner, role: 'developer' });
  await demo.rest().post('/links/redeem', { token: url.split('#')[1], password: demoPassword });
  await owner.put('/sessions/current/organization', { organizationId: 'org_globex' });
  assert.deepEqual(await titles(), []);
  await assert.rejects(conversation.say('Create an agent'), /another of your organizations/);
});
