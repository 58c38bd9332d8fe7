import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { Session } from '../../web/sdk/src/session.ts';
import { dashboardRuntime, frames, runtime } from './runtime.ts';

function openRun(page = {}) {
  const session = new Session(runtime);
  const send = (message) => JSON.parse(session.send(JSON.stringify(message), Date.now()));
  send({ type: 'configure', ...page });
  send({ type: 'start', agentId: 'agent', freshThreadId: 'thread', idSeed: 's' });
  send({ type: 'say', text: 'hi' });
  return { session, send, receive: (bytes) => JSON.parse(session.receive(1, bytes, Date.now())) };
}

const callEvents = (delta) => [
  { type: 'RUN_STARTED' },
  { type: 'TOOL_CALL_CHUNK', toolCallId: 'c', toolCallName: 'keep', delta },
  { type: 'RUN_FINISHED' },
];

test('resolves routes with the table that it exports', () => {
  const { pattern, title } = JSON.parse(dashboardRuntime.routeTable()).find((route) => route.tab === 'tools');
  assert.deepEqual(JSON.parse(dashboardRuntime.resolveRoute('/mcp-servers/a/tools?tool=größe')), {
    route: '/mcp-servers/a/tools?tool=größe',
    pageKind: 'mcp_server',
    tab: 'tools',
    serverId: 'a',
    tool: 'größe',
    pattern,
    title,
  });
  assert.equal(dashboardRuntime.resolveRoute('//example.test'), 'null');
});

test('takes a response one byte at a time', () => {
  const { receive } = openRun();
  const bytes = frames([
    { type: 'RUN_STARTED' },
    { type: 'TEXT_MESSAGE_CHUNK', messageId: 'm', delta: 'é世😀\0' },
  ]);
  const commands = [...bytes].flatMap((byte) => receive(Uint8Array.of(byte)));
  assert.deepEqual(commands.at(-1), { type: 'append', id: 'm', text: 'é世😀\0' });
});

test('a heartbeat neither puts off the notice of a silent model nor ends it', () => {
  const { session, receive } = openRun();
  const heartbeat = new TextEncoder().encode(':\n\n');
  receive(frames([{ type: 'RUN_STARTED' }]));
  const start = Date.now();
  session.receive(1, heartbeat, start + 10_000);
  const commands = JSON.parse(session.send('{"type":"timer","timer":"silence"}', start + 15_000));
  assert.equal(commands.at(-1).waitingFor, 'model');
  assert.equal(session.receive(1, heartbeat, start + 20_000), '[]');
});

test('grows its memory for large arguments, and has stack for deep ones', () => {
  const deep = JSON.parse(`${'['.repeat(126)}${']'.repeat(126)}`);
  const args = { text: 'x'.repeat(5_000_000), deep };
  const { receive } = openRun({ tools: { keep: { parameters: { type: 'object' } } } });
  const commands = receive(frames(callEvents(JSON.stringify(args))));
  assert.deepEqual(commands.find(({ type }) => type === 'execute').arguments, args);
});

test('takes very wide metadata, and very many open spans', () => {
  const { session, receive } = openRun();
  const ids = Array.from({ length: 50_000 }, (_, index) => `id${index}`);
  const metadata = Object.fromEntries(ids.map((id) => [id, 1]));
  receive(
    frames([
      { type: 'RUN_STARTED' },
      { type: 'TEXT_MESSAGE_START', messageId: 'wide', metadata },
      ...ids.map((id) => ({ type: 'TEXT_MESSAGE_START', messageId: id })),
      ...ids.map((id) => ({
        type: 'TOOL_CALL_START',
        toolCallId: id,
        toolCallName: 'f',
        parentMessageId: 'wide',
      })),
      ...ids.map((id) => ({ type: 'TEXT_MESSAGE_CONTENT', messageId: id, delta: id })),
    ]),
  );
  const [, wide, ...others] = JSON.parse(session.messages());
  assert.deepEqual(wide.metadata, metadata);
  assert.deepEqual(
    wide.toolCalls.map(({ id }) => id),
    ids,
  );
  assert.deepEqual(
    others.map(({ content }) => content),
    ids,
  );
});

test('suggests first steps on the pages where a newcomer starts', () => {
  const suggested = (route, dashboard) => {
    const message = JSON.stringify({ type: 'configure', appContext: { route }, dashboard });
    const commands = JSON.parse(new Session(dashboardRuntime).send(message, 0));
    return commands.find(({ type }) => type === 'context').suggestions;
  };
  const empty = { serverCount: 0, permissions: { manageServers: true } };
  const own = suggested('/', {});
  assert.deepEqual(suggested('/', empty), [
    'Create a server',
    'Which creation path fits my API?',
    'What can you do?',
    ...own,
  ]);
  assert.deepEqual(suggested('/', { ...empty, permissions: {} }), own);
  assert.deepEqual(suggested('/', { ...empty, serverCount: undefined }), own);
  assert.deepEqual(suggested('/', { demoPrompts: ['Try this', own[0]] }), ['Try this', ...own]);
  assert.deepEqual(suggested('/usage', empty), suggested('/usage', {}));
});

test('withholds an oversized result', () => {
  const { send, receive } = openRun({ tools: { keep: {} } });
  receive(frames(callEvents('{}')));
  const { body } = send({ type: 'toolDone', id: 'c', result: 'x'.repeat(70_000) }).find(
    ({ type }) => type === 'open',
  );
  assert.match(JSON.parse(body).messages[0].error, /^too_large: /);
});

test('its glue needs no eval', async () => {
  const glue = await readFile(new URL('../../build/wasm/dist/mcpstack.mjs', import.meta.url), 'utf8');
  assert.doesNotMatch(glue, /\beval\(|\bnew Function\b|newFunc\(Function/);
});
