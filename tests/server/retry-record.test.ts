// Retry hides an answer from the user and the model. The team's transcript keeps it, with its cost.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { Conversation, eventsOf } from '../support/conversation.ts';
import { pageOrigin, Visit } from '../support/embedding.ts';
import { startScriptedModel } from '../support/model.ts';
import { startDemo, temporaryFolder } from '../support/server.ts';

const model = await startScriptedModel();
const modelsFile = join(temporaryFolder(), 'models.json');
writeFileSync(modelsFile, JSON.stringify({ 'openai:scripted': { price: { input: 1, output: 5 } } }));
const demo = await startDemo({ ...model.options, flags: [...model.options.flags, '--models', modelsFile] });
after(() => demo.kill());
const owner = await demo.signIn();

const tools = [{ serverId: 'srv_helpdesk', toolName: 'addTicketNote', access: 'write' }];
const addNote = (body) => [['addTicketNote', { ticketId: 'T-100', body }, 'call_same']];

async function newChat() {
  const agent = await owner.post('/agents', { name: 'Helper', tools });
  const path = `/agents/${agent.id}`;
  const chat = new Conversation(demo.url, owner.token, { agentId: agent.id, tools: [] });
  return Object.assign(chat, {
    path,
    async retry(...steps) {
      model.play(...steps);
      return eventsOf(await chat.post({ forwardedProps: { retry: true } }));
    },
    shown: async () => (await eventsOf(await chat.attach()))[1].messages.map(({ content }) => content),
    /** Fails unless the transcript's cost is what the budget has counted. */
    async record() {
      const [{ id }] = (await owner.get(`${path}/conversations`)).items;
      const record = await owner.get(`${path}/conversations/${id}`);
      assert(record.costUsd > 0);
      assert.equal(record.costUsd, (await owner.get(path)).budget.spentUsd);
      return record;
    },
  });
}

test('an answer with a thumbs down stays in the record, and nowhere else', async () => {
  const chat = await newChat();
  model.play('It is Sydney.');
  await chat.say('The capital?');
  const messageId = chat.client.messages.at(-1).id;
  await owner.post(`${chat.path}/threads/${chat.threadId}/feedback`, { messageId, rating: 'down' });
  await chat.retry('It is Perth.');
  await chat.retry('It is Canberra.');

  assert.doesNotMatch(JSON.stringify(model.requests), /Sydney|Perth/);
  assert.deepEqual(await chat.shown(), ['The capital?', 'It is Canberra.']);
  assert.deepEqual((await owner.get(`${chat.path}/threads?search=Sydney`)).items, []);

  const { messages, reviewReason } = await chat.record();
  assert.equal(reviewReason, 'An answer got a thumbs down');
  assert.deepEqual(
    messages.map(({ text, retried, rating }) => [text, retried, rating]),
    [
      ['The capital?', false, undefined],
      ['It is Sydney.', true, 'down'],
      ['It is Perth.', true, undefined],
      ['It is Canberra.', false, undefined],
    ],
  );
});

test('each retried write keeps its own decision and plan, though the model repeats its id', async () => {
  const chat = await newChat();
  model.play(addNote('First'), 'As you wish.');
  await chat.decide((await chat.say('Add a note')).interrupts, { approved: false, reason: 'Too rude' });
  await chat.retry(addNote('Second'));
  const [{ id: interruptId }] = (await chat.retry(addNote('Third'), 'Added.')).at(-1).outcome.interrupts;
  await eventsOf(await chat.post({ resume: [{ interruptId, status: 'resolved', payload: { approved: true } }] }));

  const { messages, reviewReason } = await chat.record();
  assert.equal(reviewReason, 'A write was declined');
  const steps = messages.flatMap(({ steps, retried }) => steps.map((step) => ({ ...step, retried })));
  assert.deepEqual(
    steps.map(({ plan, retried, decision, status }) => [plan.changes.at(-1).after, retried, decision, status]),
    [
      ['First', true, 'declined', 'refused'],
      ['Second', true, 'declined', 'refused'],
      ['Third', false, 'approved', 'succeeded'],
    ],
  );
  assert.match(steps[0].result, /Too rude/);
  assert.match(steps[1].result, /chose Retry instead of approving/);
});

test('going on after a failure keeps the text that was cut short, and the error', async () => {
  const chat = await newChat();
  const shown = Promise.withResolvers();
  chat.client.subscribe({ onTextMessageContentEvent: () => shown.resolve() });
  model.play(async function* () {
    yield 'Half an ';
    await shown.promise;
    throw new Error('The connection breaks.');
  }, 'A whole answer.');
  await assert.rejects(chat.say('Tell me'), /upstream_failed/);
  await eventsOf(await chat.post({}));

  assert.deepEqual(await chat.shown(), ['Tell me', 'A whole answer.']);
  const { messages, error } = await chat.record();
  assert.deepEqual([messages[1].text, messages[1].retried, error], ['Half an ', true, undefined]);
  assert.match(messages[1].error, /^upstream_failed/);
});

test('the cost of an empty answer is in the record', async () => {
  const chat = await newChat();
  model.play('');
  await assert.rejects(chat.say('Anything?'), /empty answer/);
  await chat.retry('Something.');

  assert.deepEqual(await chat.shown(), ['Anything?', 'Something.']);
  const { messages } = await chat.record();
  assert.equal(messages[1].text, '');
  assert.match(messages[1].error, /empty answer/);
});

test('Retry cannot grow a conversation without end', async () => {
  const agent = await owner.post('/agents', { name: 'Public', allowedOrigins: [pageOrigin] });
  const visit = new Visit(demo.url, agent);
  model.play(...Array(20).fill('x'.repeat(2 ** 18)));
  await visit.say('Hello');
  let answer = '';
  while (model.steps.length > 0 && !answer.includes('too_large')) {
    answer = await (await visit.post({ forwardedProps: { retry: true } })).text();
  }
  assert.match(answer.slice(0, 200), /at most 2 MiB of retried answers/);
});
