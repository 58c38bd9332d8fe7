// Tests that everything a client sends with a run reaches the model or is refused, and that the client is told
// what the model is doing.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Conversation, eventsOf } from '../support/conversation.ts';
import { startEmbedding } from '../support/embedding.ts';

const { server, owner, model, newAgent } = await startEmbedding();
after(() => server.kill());
const agent = await newAgent();

const talk = (tools = []) => new Conversation(server.url, owner.token, { agentId: agent.id, tools });
const text = (words: string) => ({ type: 'text', text: words });
const image = (source = {}) => ({
  type: 'image',
  source: { type: 'data', value: 'cGl4ZWxz', mimeType: 'image/png', ...source },
});
const asUser = (content) => ({ messages: [{ id: 'm', role: 'user', content }] });
const pageOf = ({ content }) => JSON.parse(content.match(/<page_context.*\n(.*)\n/)[1]);

test('an image is stored with its message, and is there after a restart', async () => {
  model.play('A dot.', 'Red.');
  const conversation = talk();
  const parts = [text('What is'), { ...image(), metadata: { filename: 'dot.png' } }];
  await conversation.say(parts);
  await server.restart();
  const [, snapshot] = await eventsOf(await conversation.attach());
  assert.deepEqual(snapshot.messages[0].content, parts);

  await conversation.say('Which colour?');
  const [first, second] = model.requests.map(({ messages }) => messages[1]);
  assert.equal(first.content[1].image_url.url, 'data:image/png;base64,cGl4ZWxz');
  assert.deepEqual(second, first);
});

test('a frontend tool can give an image', async () => {
  model.play([['takeScreenshot', {}, 'shot']], 'I see.');
  const conversation = talk(['takeScreenshot']);
  conversation.client.addMessage({ id: 'm', role: 'user', content: 'Look' });
  await conversation.run();
  conversation.client.addMessage({ id: 'r', role: 'tool', toolCallId: 'shot', content: [image()] });
  await conversation.run();
  assert.equal(model.requests.at(-1).messages.at(-1).content.at(-1).type, 'image_url');
});

test('a part that cannot be kept is refused with its cause, and nothing is stored', async () => {
  const csv = (value: Buffer) => image({ mimeType: 'text/csv', value: value.toString('base64') });
  for (const [parts, status, cause] of [
    [[image({ type: 'url', value: 'https://files.example.test/a.png' })], 400, /No address is fetched/],
    [[image({ value: 'not base64!' })], 400, /not base64/],
    [[image({ mimeType: '' })], 400, /needs its mimeType/],
    [[{ type: 'hologram' }], 400, /"hologram"/],
    [[csv(Buffer.from('Größe', 'latin1'))], 400, /not UTF-8/],
    [[csv(Buffer.alloc(100_100, 'a'))], 413, /at most 100000 bytes/],
    [[image({ value: 'A'.repeat(6 << 20) })], 413, /at most 5 MiB/],
    [Array(11).fill(image()), 413, /at most 10 files/],
  ]) {
    const conversation = talk();
    const response = await conversation.post(asUser([text('Look'), ...parts]));
    assert.equal(response.status, status, String(cause));
    assert.match((await response.json()).error.message, cause);
    assert.equal((await conversation.attach()).status, 404);
  }
});

test('other context entries and the state reach the model, within a limit', async () => {
  model.play('Seen.');
  const context = [{ description: 'The basket', value: '2 tyres' }];
  await eventsOf(await talk().post({ ...asUser('Hi'), context, state: { step: 'payment' } }));
  assert.partialDeepStrictEqual(pageOf(model.requests[0].messages[1]), { context, state: { step: 'payment' } });

  const refused = await talk().post({ ...asUser('Hi'), state: { log: 'x'.repeat(65_000) } });
  assert.equal(refused.status, 413);
});

test('a page that changes within a turn follows the result, and nothing before it changes', async () => {
  model.play([['navigateDashboard', { route: '/agents' }]], [['refreshDashboardView']], 'Here.');
  await new Conversation(server.url, owner.token).say('Open my agents');
  const [, second, third] = model.requests.map(({ messages }) => messages);
  assert.deepEqual([pageOf(second[1]).route, pageOf(second[3]).route], ['/', '/agents']);
  assert.match(second[3].content, /\{"name":"mcpstackCreateAgent"/);
  assert.deepEqual(third.slice(0, second.length), second);
  assert.doesNotMatch(third.at(-1).content, /page_context/);
});

test('an address that the model made up is marked, in the stream and in the record', async () => {
  model.play('It is at https://mcp.example.test/srv_made_up.');
  const conversation = talk();
  const { text: answer } = await conversation.say('Where is it hosted?');
  assert.match(answer, /\*\*Unverified:\*\* `https:\/\/mcp\.example\.test\/srv_made_up` is in no result/);
  const [, snapshot] = await eventsOf(await conversation.attach());
  assert.equal(snapshot.messages.at(-1).content, answer);
});

test('an empty answer after a call fails the run, which can be tried again', async () => {
  model.play([['mcpstackListAgents']], '', 'There is one.');
  const conversation = new Conversation(server.url, owner.token);
  await assert.rejects(conversation.say('List my agents'), /upstream_failed: The model gave an empty answer/);
  assert.equal((await conversation.turn()).text, 'There is one.');
});
