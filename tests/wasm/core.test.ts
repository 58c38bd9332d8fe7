// Tests the headless core in Node, which has no DOM, against a plain AG-UI server.
import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { test } from 'node:test';
import { createChat, loadWasm } from '../../web/sdk/src/core.ts';
import { listen } from '../support/loopback.ts';
import { bytesOf, call, finished, frames, text } from './runtime.ts';

await loadWasm(await bytesOf('mcpstack'));

async function chatWith(context, reply, given = {}) {
  const runs = [];
  const { url } = await listen(async (request, response) => {
    runs.push({ ...(await json(request)), headers: request.headers });
    response.end(frames([{ type: 'RUN_STARTED' }, ...reply(runs.length)]));
  });
  const options = { url, ...given };
  const chat = createChat(() => options);
  context.after(() => chat.close());
  return { chat, runs, options };
}

const textsOf = (chat) => chat.getSnapshot().entries.map((entry) => entry.text ?? entry.name);

test('a turn runs a tool, and ends with its messages and state', async (context) => {
  const add = { description: 'Adds one.', parameters: { n: { type: 'integer' } }, execute: ({ n }) => n + 1 };
  const counted = { type: 'STATE_DELTA', delta: [{ op: 'replace', path: '/turns', value: 1 }] };
  const reply = (run) => (run === 1 ? [call('add', { n: 1 }), finished] : [counted, text('Two'), finished]);
  const { chat, runs } = await chatWith(context, reply, {
    frontendTools: { add },
    headers: { 'x-team': 'blue' },
    initial: { messages: [{ id: 'rules', role: 'system', content: 'Be brief.' }], state: { turns: 0 } },
  });
  assert.equal((await chat.send('Add')).failure, undefined);
  assert.deepEqual(textsOf(chat), ['Add', 'add', 'Two']);
  assert.deepEqual(chat.getSnapshot().state, { turns: 1 });
  assert.deepEqual(
    chat.messages.map(({ content }) => content),
    ['Be brief.', 'Add', undefined, '2', 'Two'],
  );
  assert.deepEqual(runs[1].messages, chat.messages.slice(0, 4));
  assert.equal(runs[1].headers['x-team'], 'blue');
});

test('a truncated stream is incomplete, and Retry replaces what it brought', async (context) => {
  const { chat } = await chatWith(context, (run) =>
    run === 1 ? [text('Hel')] : [text(`Hello ${run}`, `m${run}`), finished],
  );
  assert.equal((await chat.send('hi')).failure.code, 'incomplete');
  await chat.retry();
  assert.deepEqual(textsOf(chat), ['hi', 'Hello 2']);
  await chat.retry();
  assert.deepEqual(textsOf(chat), ['hi', 'Hello 3']);
});

test('a server that never stops calling tools is stopped', async (context) => {
  const reply = (run) => [{ ...call('spin', {}), toolCallId: `c${run}` }, finished];
  const { chat, runs } = await chatWith(context, reply, { frontendTools: { spin: { execute() {} } } });
  assert.match((await chat.send('go')).failure.message, /kept calling tools/);
  assert.equal(runs.length, 25);
});

test('a context that is not JSON costs only the context', async (context) => {
  const warn = context.mock.method(console, 'warn', () => {});
  const appContext = {};
  appContext.self = appContext;
  const { chat, runs } = await chatWith(context, () => [text('Hello'), finished], { appContext });
  await chat.send('hi');
  assert.deepEqual(runs[0].context, []);
  assert.match(warn.mock.calls[0].arguments[0], /appContext was withheld: .*circular/);

  // React updates the chat on each render, and renders on each new snapshot.
  const snapshot = chat.getSnapshot();
  chat.update();
  assert.equal(chat.getSnapshot(), snapshot);
  assert.equal(warn.mock.callCount(), 1);
});

test('a listener that throws is reported, and the answer still arrives', async (context) => {
  const error = context.mock.method(console, 'error', () => {});
  const { chat } = await chatWith(context, () => [text('Hello'), finished]);
  chat.subscribe(() => assert(!textsOf(chat).includes('Hello'), 'Cannot draw'));
  assert.equal((await chat.send('hi')).failure, undefined);
  assert.equal(error.mock.calls[0].arguments[0].message, 'Cannot draw');
});

test("the host's headers replace ours in any case, and one that HTTP forbids is named", async (context) => {
  const headers = { Authorization: 'Basic abc', 'Content-Type': 'application/json' };
  const { chat, runs, options } = await chatWith(context, () => [finished], { apiKey: 'key', headers });
  await chat.send('hi');
  assert.equal(runs[0].headers.authorization, 'Basic abc');
  assert.equal(runs[0].headers['content-type'], 'application/json');

  options.headers = { 'x team': 'blue' };
  assert.match((await chat.send('again')).failure.message, /x team/);
});

test('a new thread has nothing of the one that was given at the start', async (context) => {
  const initial = { threadId: 'stored', messages: [{ id: 'old', role: 'user', content: 'Earlier' }] };
  const { chat, runs } = await chatWith(context, () => [finished], { initial });
  await chat.send('one');
  chat.openThread();
  await chat.send('two');
  assert.deepEqual(textsOf(chat), ['two']);
  assert.equal(runs[0].threadId, 'stored');
  assert.notEqual(runs[1].threadId, 'stored');
});

test('a card is shown again when Retry brings a call with the same id', async (context) => {
  const reply = (run) => [
    run % 2 ? call('renderOperationsInsight', { title: `Run ${run}`, summary: '' }) : text('Done'),
    finished,
  ];
  const { chat } = await chatWith(context, reply, { renderers: true });
  await chat.send('hi');
  await chat.retry();
  assert.equal(chat.getSnapshot().entries[1].insight.title, 'Run 3');
});

test("a proxy's refusal is not taken for a server out of reach", async (context) => {
  const { url } = await listen((_request, response) => response.writeHead(502).end('<h1>Bad Gateway</h1>'));
  const chat = createChat({ serviceUrl: url, agentId: 'agent' });
  context.after(() => chat.close());
  await assert.rejects(chat.listThreads(), /status 502/);
});

test('entries that have not changed keep their identity, and a new session key clears them', async (context) => {
  const { chat, runs, options } = await chatWith(context, (run) => [text('Hello', `m${run}`), finished]);
  await chat.send('one');
  const before = chat.getSnapshot();
  assert.equal(chat.getSnapshot(), before);
  await chat.send('two');
  assert.equal(chat.getSnapshot().entries[1], before.entries[1]);

  options.appSessionKey = 'another user';
  await chat.send('three');
  assert.deepEqual(textsOf(chat), ['three', 'Hello']);
  assert.equal(runs[2].messages.length, 1);
});
