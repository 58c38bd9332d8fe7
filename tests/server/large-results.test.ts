// Results that are too large for an event, as the official client sees them.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Conversation, eventsOf } from '../support/conversation.ts';
import { startEmbedding } from '../support/embedding.ts';

const { server, owner, model, api, hostNotes, newAgent } = await startEmbedding();
after(() => server.kill());
const agent = await newAgent((await hostNotes()).id, { listNotes: 'read', addNote: 'write' });

function answerWith(text: string) {
  api.routes['/notes'] = (_, response) => response.writeHead(200, { 'content-type': 'text/plain' }).end(text);
}

async function snapshotOf(chat) {
  return (await eventsOf(await chat.attach())).find(({ type }) => type === 'MESSAGES_SNAPSHOT').messages;
}

test('a snapshot shortens large results before it leaves out any message', async () => {
  answerWith('x'.repeat(2 ** 20));
  const chat = new Conversation(server.url, owner.token, { agentId: agent.id, tools: [] });
  model.play([['listNotes']], 'Read.');
  await chat.say('Read one');
  assert.equal((await snapshotOf(chat))[2].content.length, 2 ** 20);

  model.play([...Array(10).fill(['listNotes']), ['addNote', { text: 'Summary' }]]);
  const { interrupts } = await chat.say('Read ten, and add a note');
  const messages = await snapshotOf(chat);
  assert.deepEqual(
    messages.map(({ role }) => role),
    ['user', 'assistant', 'tool', 'assistant', 'user', 'assistant', ...Array(10).fill('tool')],
  );
  assert.equal(messages[5].toolCalls.at(-1).id, interrupts[0].toolCallId);
});

test('a result fits in an event however much JSON has to escape', async () => {
  answerWith('\x1b'.repeat(2 ** 21));
  model.play([['listNotes']], 'Read.');
  assert.match((await (await agent.visitAs()).say('Read')).text, /Read\.$/);
});
