// Tests that calls to a hanging upstream end when their clients leave, and never block the whole server.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Conversation } from '../support/conversation.ts';
import { startEmbedding } from '../support/embedding.ts';
import { sendJson, specOf } from '../support/upstream.ts';

const { server, owner, model, api, flags, create, newAgent, addMember } = await startEmbedding();
after(() => server.kill());
await server.restart({ flags: [...flags, '--rate-limit', '100000', '--max-calls', '8'] });

const spec = specOf({ 'read GET /slow': {}, 'write POST /slow': {}, 'quick GET /quick': {} }, api.url);
const held = new Set();
api.routes['/slow'] = (_, response) => held.add(response.on('close', () => held.delete(response)));

async function newServer() {
  const hosted = await create({ spec, enable: ['write'] });
  await owner.patch(hosted.path, { timeoutMs: 300_000 });
  return hosted;
}

async function untilHeld(count) {
  while (held.size !== count) await sleep(10);
}

async function answerAll() {
  for (const response of held) sendJson(response, { done: true });
  await untilHeld(0);
}

function post({ id }, message, { token = owner.token, signal } = {}) {
  const body = JSON.stringify(message);
  return fetch(`${server.url}/mcp/${id}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
    body,
    signal,
  });
}

const request = (name, id = 1) => ({ jsonrpc: '2.0', id, method: 'tools/call', params: { name } });
const cancellation = (requestId) => ({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId } });
const call = async (hosted, name, options?) =>
  (await (await post(hosted, request(name), options)).json()).result.content[0].text;

async function loggedCalls({ path }, count) {
  for (;;) {
    const { items } = await owner.get(`${path}/logs`);
    if (items.length === count) return items.map(({ tool, status, error }) => `${tool} ${error ?? status}`).sort();
    await sleep(10);
  }
}

test('when a client hangs up, its read ends and its write goes on', async () => {
  const hosted = await newServer();
  const client = new AbortController();
  const send = (name) => call(hosted, name, { signal: client.signal }).catch(() => {});
  send('write');
  await untilHeld(1);
  const [write] = held;
  send('read');
  await untilHeld(2);

  client.abort();
  await untilHeld(1);
  assert(held.has(write));
  await answerAll();
  assert.match(String(await loggedCalls(hosted, 2)), /^read cancelled: .*,write success$/);
  assert.equal((await owner.get(hosted.path)).status, 'healthy');
});

test('the later reads of an abandoned batch are not sent', async () => {
  const hosted = await newServer();
  const client = new AbortController();
  api.received.length = 0;
  post(hosted, [request('read', 1), request('read', 2)], { signal: client.signal }).catch(() => {});
  await untilHeld(1);
  client.abort();
  await loggedCalls(hosted, 2);
  await untilHeld(0);
  assert.equal(api.received.length, 1);
});

test("the official client's cancellation ends a read, and not a write", async () => {
  const hosted = await newServer();
  const client = new AbortController();
  const send = (name) => hosted.client.callTool({ name }, undefined, { signal: client.signal }).catch(() => {});
  send('write');
  await untilHeld(1);
  send('read');
  await untilHeld(2);
  client.abort();
  await untilHeld(1);
  await answerAll();
  assert.match(String(await loggedCalls(hosted, 2)), /^read cancelled: .*,write success$/);
});

test("a cancellation never ends another client's request of the same id", async () => {
  const hosted = await newServer();
  const other = await addMember('other@example.test', 'viewer');
  const alone = call(hosted, 'read');
  await untilHeld(1);
  await post(hosted, cancellation(1), { token: other.token });
  await post(hosted, cancellation('1'));
  await post(await newServer(), cancellation(1));

  const sharingToken = call(hosted, 'read');
  await untilHeld(2);
  await post(hosted, cancellation(1));
  await answerAll();
  assert.deepEqual(await Promise.all([alone, sharingToken]), ['{"done":true}', '{"done":true}']);

  const both = Promise.all([call(hosted, 'read'), call(hosted, 'read')]);
  await untilHeld(2);
  await post(hosted, cancellation(1));
  await post(hosted, cancellation(1));
  for (const text of await both) assert.match(text, /^cancelled: /);
  await untilHeld(0);
});

test('calls in flight are capped for each caller and each server', async () => {
  const [hosted, elsewhere] = [await newServer(), await newServer()];
  const callers = [];
  for (let count = 0; count < 5; count++) {
    callers.push({ token: (await owner.post('/api-keys', { name: `Key ${count}`, role: 'developer' })).key });
  }
  const hold = (caller) => [call(hosted, 'read', caller), call(hosted, 'read', caller)];
  const calls = hold(callers[0]);
  await untilHeld(2);
  assert.match(await call(hosted, 'write', callers[0]), /^rate_limited: You have 2 calls .* not sent/);
  assert.equal(await call(hosted, 'quick', callers[1]), '{"ok":true}');

  calls.push(...callers.slice(1, 4).flatMap(hold));
  await untilHeld(8);
  assert.match(await call(hosted, 'quick', callers[4]), /^rate_limited: Test has 8 calls in progress/);
  assert.equal(await call(elsewhere, 'quick', callers[0]), '{"ok":true}');

  await answerAll();
  await Promise.all(calls);
  assert.equal(await call(hosted, 'quick', callers[0]), '{"ok":true}');
});

test("an agent's calls wait for their turn", async () => {
  const agent = await newAgent((await newServer()).id, { read: 'read' });
  model.play(Array(6).fill(['read']), 'Done.');
  const answering = new Conversation(server.url, owner.token, { agentId: agent.id, tools: [] }).say('Read');
  for (let round = 0; round < 3; round++) {
    await untilHeld(2);
    const answered = [...held].map((response) => once(response, 'close'));
    for (const response of held) sendJson(response, { done: true });
    await Promise.all(answered);
  }
  await answering;
  assert.equal(model.results().filter((result) => result.includes('"done":true')).length, 6);
});
