// Tests upstreams, models and clients that are slow, dead or have stopped reading.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { Conversation, eventsOf } from '../support/conversation.ts';
import { allowing, startHost } from '../support/hosting.ts';
import { watchGrowth } from '../support/memory.ts';
import { startScriptedModel } from '../support/model.ts';
import { freePortPair, listen, temporaryFolder } from '../support/server.ts';
import { sendJson, specOf, startUpstream } from '../support/upstream.ts';
import { approving, saying, stateOf, streamOf } from './fixtures.ts';

const [model, api, deadPort] = await Promise.all([startScriptedModel(), startUpstream(), freePortPair()]);
const { server, owner, create, addMember } = await startHost();
after(() => server.kill());
const settings = join(temporaryFolder(), 'models.json');
writeFileSync(settings, JSON.stringify({ 'openai:hasty': { timeoutSeconds: 1 } }));
await server.restart({
  flags: [...allowing(api.host, `127.0.0.1:${deadPort}`), ...model.options.flags, '--models', settings],
  env: model.options.env,
});

const colleague = await addMember('colleague@hosting.test', 'developer');
const healthy = await create({ spec: specOf({ 'ping GET /ping': {} }, api.url) });
const operatorChat = (as = owner) => new Conversation(server.url, as.token);
const never = new Promise(() => {});

async function assertOthersAreServed() {
  model.play('Hello.');
  assert.equal((await operatorChat(colleague).say('Hi')).text, 'Hello.');
  assert.deepEqual(await healthy.call('ping'), { ok: true });
}

/** Resolves `all` once `arrive` has been called `count` times. */
function barrier(count: number) {
  const { promise: all, resolve } = Promise.withResolvers();
  const arrived = [];
  return { all, arrive: (value?) => arrived.push(value) === count && resolve(arrived) };
}

test('a hundred calls that wait for an upstream hold up nobody else', async () => {
  const { all, arrive } = barrier(100);
  api.routes['/slow'] = (_, response) => arrive(response);
  const slow = await create({ spec: specOf({ 'wait GET /slow': {} }, api.url) });
  const calls = Array.from({ length: 100 }, () => slow.call('wait'));
  const waiting = await all;
  await assertOthersAreServed();
  for (const response of waiting) sendJson(response, { late: true });
  assert.deepEqual(await Promise.all(calls), Array(100).fill({ late: true }));
});

test('an upstream that is dead, silent, dripping or cut off is named, and is used again once it is back', async (t) => {
  const hosted = await create({ spec: specOf({ 'read GET /read': {} }, `http://127.0.0.1:${deadPort}`) });
  await owner.patch(hosted.path, { timeoutMs: 500 });
  await assert.rejects(hosted.call('read'), /refused/);

  let respond = () => {};
  const upstream = await listen((_, response) => respond(response), deadPort);
  t.after(() => upstream.close());
  await assert.rejects(hosted.call('read'), /timeout|timed out|within/);
  respond = (response) => {
    const drip = setInterval(() => response.write(' '), 20);
    response.on('close', () => clearInterval(drip));
  };
  await assert.rejects(hosted.call('read'), /timeout|timed out|within/);
  respond = (response) => response.write('{"half":', () => response.destroy());
  await assert.rejects(hosted.call('read'), /broke|closed/);

  await owner.patch(hosted.path, { timeoutMs: 30_000 });
  respond = (response) => sendJson(response, { back: true });
  assert.deepEqual(await hosted.call('read'), { back: true });
});

test('runs that wait for the model hold up nobody else, and can be stopped', async () => {
  const { all, arrive } = barrier(20);
  async function* silence() {
    arrive();
    yield await never;
  }
  model.play(...Array(20).fill(silence));
  const chats = Array.from({ length: 20 }, () => operatorChat());
  const runs = chats.map(async (chat) => eventsOf(await chat.post(saying('Hi'))));
  await all;
  await assertOthersAreServed();
  await Promise.all(chats.map((chat) => chat.stop()));
  for (const events of await Promise.all(runs)) assert.equal(events.at(-1).outcome.type, 'cancelled');
});

test('a model that falls silent or hangs up fails the run with the cause, and the thread goes on', async () => {
  async function* stall() {
    yield 'So far, ';
    yield await never;
  }
  async function* hangUp() {
    yield await Promise.reject(new Error('Gone'));
  }
  for (const [steps, name, cause] of [
    [[stall], 'openai:hasty', /too long|in time|timeout/],
    [[hangUp, hangUp, hangUp], 'openai:scripted', /broke|reach|closed/],
  ]) {
    model.play(...steps);
    const chat = operatorChat();
    const last = (await eventsOf(await chat.post({ ...saying('Hi'), forwardedProps: { model: name } }))).at(-1);
    assert.partialDeepStrictEqual(last, { type: 'RUN_ERROR', metadata: { offerPlanner: true } });
    assert.match(last.message, cause);

    model.play('Back.');
    await (await chat.post({})).text();
    assert.deepEqual(
      (await stateOf(chat)).messages.map(({ content }) => content),
      ['Hi', 'Back.'],
    );
  }
});

/** Attaches to the thread's events, and reads only the response's headers. */
async function stalledReader(chat) {
  const url = `${chat.agentUrl}/threads/${chat.threadId}/events`;
  const [response] = await once(get(url, { headers: chat.headers, agent: false }), 'response');
  return response.on('error', () => {});
}

test('clients that stop reading hold up neither the run nor others, and get no copy of it each', async (t) => {
  const [flood, finish] = [Promise.withResolvers(), Promise.withResolvers()];
  const line = '\u0001'.repeat(100_000);
  model.play(async function* () {
    await flood.promise;
    // Each control character takes six bytes in JSON, so the events overflow the socket's buffers.
    for (let count = 0; count < 19; count++) yield line;
    yield 'The end.';
    await finish.promise;
  });
  const chat = operatorChat();
  const events = streamOf(await chat.post(saying('Go on and on')));
  const readers = [await stalledReader(chat)];
  t.after(() => readers.map((reader) => reader.destroy()));
  flood.resolve();
  while (!(await events.next()).value.delta?.endsWith('The end.'));

  const assertGrowthBelow = watchGrowth(server.pid);
  for (let count = 0; count < 20; count++) readers.push(await stalledReader(chat));
  await assertOthersAreServed();
  assertGrowthBelow(48);

  finish.resolve();
  assert.equal((await Array.fromAsync(events)).at(-1).type, 'RUN_FINISHED');
});

test('clients that stop reading a long thread get no copy of it each, and do not keep SIGTERM waiting', async (t) => {
  await server.restart({ flags: [...allowing(api.host), ...model.options.flags, '--drain-time', '0'] });
  const chat = operatorChat();
  const messages = Array.from({ length: 400 }, (_, index) => saying(`${index} `.padEnd(32_000, 'x')).messages[0]);
  model.play('Noted.');
  await (await chat.post({ messages })).text();

  const assertGrowthBelow = watchGrowth(server.pid);
  const readers = await Promise.all(Array.from({ length: 20 }, () => stalledReader(chat)));
  t.after(() => readers.map((reader) => reader.destroy()));
  await assertOthersAreServed();
  assertGrowthBelow(48);

  // Clients refuse an event of more than 10 MiB, so the oldest messages are left out.
  const [, { messages: shown, metadata }] = await eventsOf(await chat.attach());
  assert.deepEqual(metadata, { truncated: true });
  assert.ok(shown.length > 250 && JSON.stringify(shown).length < 10 * 2 ** 20);
  assert.deepEqual(shown.slice(0, -1), messages.slice(1 - shown.length));

  assert.equal(await server.kill('SIGTERM'), 0);
  await server.start();
});

test('SIGTERM during an upstream write leaves its outcome unknown', async () => {
  await server.restart({ flags: [...allowing(api.host), ...model.options.flags, '--drain-time', '0'] });
  const hosted = await create({ spec: specOf({ 'send POST /send': {} }, api.url), enable: ['send'] });
  const agent = await owner.post('/agents', { name: 'Sender', serverIds: [hosted.id] });
  const chat = new Conversation(server.url, owner.token, { agentId: agent.id, tools: [] });
  const { all, arrive } = barrier(1);
  api.routes['/send'] = arrive;
  model.play([['send']]);
  const run = await chat.post(approving((await chat.say('Send it')).interrupts));
  await all;
  assert.equal(await server.kill('SIGTERM'), 0);
  assert.match(await run.text(), /outcome unknown/);
  await server.start();
  assert.match((await stateOf(chat)).messages.at(-1).content, /outcome unknown/);
});
