// Tests that input over a limit is refused with an error that names the limit. The server runs under a cap on
// memory and processor time, so unbounded work kills it, however busy the machine is.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Conversation, eventsOf } from '../support/conversation.ts';
import { startEmbedding } from '../support/embedding.ts';
import { allowing, ownerEmail } from '../support/hosting.ts';
import { freePortPair, program, Server } from '../support/server.ts';
import { specOf } from '../support/upstream.ts';

const { server, owner, model, api, create, newAgent } = await startEmbedding();
after(() => server.kill());

const capServer = () => execFileSync('prlimit', [`--pid=${server.pid}`, `--data=${1.5 * 2 ** 30}`, '--cpu=60']);
capServer();

const agent = await newAgent();
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const userSays = (content) => ({ id: randomUUID(), role: 'user', content });
const newThread = (agentId = agent.id) => new Conversation(server.url, owner.token, { agentId });
const pasteSpec = (openApiSpec) => owner.post('/servers', { name: 'Spec', openApiSpec });
const bodyOf = (schema) => ({ requestBody: { content: { 'application/json': { schema } } } });

/** Returns the status and message of a refusal, or the type and message of the run's last event. */
async function outcomeOf(input, thread = newThread()) {
  const response = await thread.post(input);
  if (!response.ok) return `${response.status} ${(await response.json()).error.message}`;
  const { type, message = '' } = (await eventsOf(response)).at(-1);
  return `${type} ${message}`.trim();
}

test('a body', async () => {
  assert.match(await outcomeOf('x'.repeat(2 ** 20 + 1), agent.visit()), /^413 .* 1 MiB/);
  assert.match(await outcomeOf('x'.repeat(48 * 2 ** 20 + 1)), /^413 .* 48 MiB/);
});

test('the nesting of JSON and YAML', async () => {
  assert.match(await outcomeOf('['.repeat(5_000_000)), /^400 .*more than 128 levels/);
  await assert.rejects(pasteSpec(`openapi: 3.0.3\npaths: ${'['.repeat(100_000)}`), /more than 128 levels/);
});

test('YAML aliases that multiply', async () => {
  const levels = times(30, (level) => `l${level + 1}: &l${level + 1} [${times(9, () => `*l${level}`)}]`);
  await assert.rejects(pasteSpec(`openapi: 3.0.3\nl0: &l0 leaf\n${levels.join('\n')}`), /aliases .* 64 MB/);
});

test('YAML keys inside keys', async () => {
  const nested = (levels) => `${'{'.repeat(levels)}host${'}'.repeat(levels)}`;
  const specWith = (levels) =>
    `{openapi: 3.0.3, servers: [url: "${api.url}"], x-note: ${nested(levels)}, paths: {/a: {get: {}}}}`;
  const asYaml = (levels) => `---\n${specWith(levels)}`;
  assert.equal((await pasteSpec(asYaml(3))).toolCount, 1);
  await assert.rejects(pasteSpec(asYaml(60)), /line 2.*key that is not plain text is over 1024 bytes/);
});

test('references that multiply are written once, and many uses of a large schema are refused', async () => {
  const reference = (name) => ({ $ref: `#/components/schemas/${name}` });
  const doubling = times(60, (level) => ({ properties: { a: reference(level + 1), b: reference(level + 1) } }));
  const schemas = { ...doubling, 60: { type: 'string' }, large: { enum: times(2000, (n) => `${n}`.repeat(99)) } };
  const specWith = (operations) => ({ ...specOf(operations, api.url), components: { schemas } });

  const hosted = await create({ spec: specWith({ 'add POST /a': bodyOf(reference(0)) }), enable: ['add'] });
  assert(JSON.stringify(await hosted.tools()).length < 20_000);
  const uses = times(5000, (index) => [`add${index} POST /${index}`, bodyOf(reference('large'))]);
  await assert.rejects(create({ spec: specWith(Object.fromEntries(uses)) }), /references .* 256 MB/);
});

test("an upstream's answer that never ends", async () => {
  api.routes['/flood'] = (_, response) => {
    const pour = () => response.write('x'.repeat(2 ** 20));
    response.on('drain', pour);
    pour();
  };
  const hosted = await create({ spec: specOf({ 'flood GET /flood': {} }, api.url) });
  await assert.rejects(hosted.call('flood'), /10 MiB/);
});

test("an upstream's large answer that repeats its credential, deep inside", async () => {
  // The JSON escape hides the secret from a plain search of the text.
  const answer = `${'{"in":'.repeat(100)}["\\u0061-secret-token"${',0'.repeat(2_000_000)}]${'}'.repeat(100)}`;
  api.routes['/deep'] = (_, response) =>
    response.writeHead(200, { 'content-type': 'application/json' }).end(answer);
  const credential = { kind: 'bearer', value: 'a-secret-token' };
  const hosted = await create({ spec: specOf({ 'deep GET /deep': {} }, api.url), credential });
  assert.match(JSON.stringify(await hosted.call('deep')).slice(0, 1000), /\["\[redacted\]",0/);
});

test('the plan of a write with many arguments under one long key', async () => {
  const spec = specOf(
    { 'add POST /a': bodyOf({ type: 'object', properties: { data: { type: 'object' } } }) },
    api.url,
  );
  const writer = await newAgent((await create({ spec, enable: ['add'] })).id, { add: 'write' });
  const members = Object.fromEntries(times(20_000, (index) => [`k${index}`, 0]));
  model.play([['add', { data: { ['x'.repeat(200_000)]: members } }]]);
  const { interrupts } = await (await writer.visitAs()).say('Add it');
  assert.deepEqual(
    interrupts[0].metadata.plan.changes.map(({ after }) => after),
    [JSON.stringify(members)],
  );
});

test('a message, the page context and the frontend tools', async () => {
  const messages = [userSays('é'.repeat(32_000))];
  assert.equal(await outcomeOf({ messages }), 'RUN_FINISHED');
  assert.match(await outcomeOf({ messages: [userSays('é'.repeat(32_001))] }), /^413 .* 32000 characters/);
  const context = [{ description: 'appContext', value: JSON.stringify('x'.repeat(32_000)) }];
  assert.match(await outcomeOf({ messages, context }), /^413 .* 32000 bytes/);
  const tools = (count, description) => times(count, (index) => ({ name: `t${index}`, description }));
  assert.match(await outcomeOf({ messages, tools: tools(1001, '') }), /^400 .* 1000 items/);
  assert.match(await outcomeOf({ messages, tools: tools(300, 'x'.repeat(1000)) }), /^413 .* 256000 bytes/);
});

test('the messages of a thread', async () => {
  const thread = newThread();
  assert.equal(await outcomeOf({ messages: times(9999, () => userSays('Hi')) }, thread), 'RUN_FINISHED');
  assert.match(await outcomeOf({ messages: [userSays('Hi')] }, thread), /^413 .* 10000 messages/);
  assert.equal((await eventsOf(await thread.attach())).find(({ messages }) => messages).messages.length, 10_000);
  assert.match(await outcomeOf({ messages: times(1100, () => userSays('x'.repeat(32_000))) }), /^413 .* 32 MiB/);
});

test('the thread of an anonymous visitor', async () => {
  const visit = agent.visit();
  const long = (count) => ({ messages: times(count, () => userSays('x'.repeat(32_000))) });
  assert.match(await outcomeOf(long(21), visit), /^413 .* 20 new messages/);
  for (let run = 0; run < 3; run++) assert.equal(await outcomeOf(long(20), visit), 'RUN_FINISHED');
  assert.match(await outcomeOf(long(20), visit), /^413 .* 2 MiB. Start a new chat/);
});

test("a model's answer", async () => {
  model.play(async function* () {
    yield* times(40, () => 'word '.repeat(20_000));
  });
  assert.match(await outcomeOf({ messages: [userSays('Go')] }), /^RUN_ERROR .* 2 MiB/);
  model.play(times(20_000, () => ['any']));
  assert.match(await outcomeOf({ messages: [userSays('Go')] }), /^RUN_ERROR .* 1,000 calls/);
});

test('a long line whose link never ends, in small deltas', async () => {
  model.play(async function* () {
    yield* ['[', ...times(60_000, () => 'a few more words here ')];
  });
  assert.equal(await outcomeOf({ messages: [userSays('Go')] }, newThread('agt_support')), 'RUN_FINISHED');
});

test("a visitor's schema that loops, and an object with very many keys", async () => {
  const parameters = { anyOf: [{ $ref: '#' }, { $ref: '#' }], enum: [...times(30_000, (index) => index), {}] };
  model.play([['loops']], 'Done.');
  await outcomeOf({ messages: [userSays('Go')], tools: [{ name: 'loops', parameters }] }, agent.visit());
  assert.match(model.results()[0], /too complex to check/);

  const keys = Object.fromEntries(times(300_000, (index) => [`k${index}`, 0]));
  assert.equal(await outcomeOf({ messages: [{ ...keys, ...userSays('Go') }] }), 'RUN_FINISHED');
});

test('the planner, given a short schema that declares millions of parameters and choices', async () => {
  const membersLike = (schema) => Object.fromEntries(times(2000, (index) => [`size${index}`, schema]));
  const parameters = {
    properties: membersLike({ $ref: '#/part' }),
    part: { properties: membersLike({ $ref: '#/size' }) },
    size: { enum: times(10_000, (index) => index) },
  };
  const input = { tools: [{ name: 'createBox', parameters }], forwardedProps: { model: 'planner' } };
  assert.equal(await outcomeOf({ ...input, messages: [userSays('Create a box')] }), 'RUN_FINISHED');
});

test('password attempts, even with --rate-limit 0', async () => {
  const attempts = await Promise.allSettled(times(40, () => server.signIn(ownerEmail, 'a wrong password')));
  assert(attempts.some(({ reason }) => /10 password attempts a minute/.test(reason.message)));
});

/** Starts the runs at once and, while they last, one more. Returns the responses to all of them. */
async function crowd(count, newChat) {
  const released = Promise.withResolvers();
  async function* waiting() {
    yield await released.promise;
  }
  model.play(...times(count + 1, () => waiting));
  const start = () => newChat().post({ messages: [userSays('Wait')] });
  const held = await Promise.all(times(count, start));
  const last = await start();
  released.resolve('Done.');
  for (const response of held) assert.equal((await eventsOf(response)).at(-1).type, 'RUN_FINISHED');
  return `${last.status} ${await last.text()}`;
}

test('runs in progress and anonymous runs', async () => {
  const flags = [...allowing(api.host), ...model.options.flags, '--rate-limit', '1200'];
  await server.restart({ flags });
  assert.match(await crowd(50, agent.visit), /^200 /);
  assert.match(await crowd(100, newThread), /^429 .* 100 runs in progress/);

  await server.restart({ flags: [...flags, '--max-runs', '8'] });
  capServer();
  assert.match(await crowd(8, newThread), /^429 .* 8 runs in progress/);

  const heavy = () => outcomeOf({ messages: times(20, () => userSays('x'.repeat(32_000))) }, agent.visit());
  assert.match(String(await Promise.all(times(6, heavy))), /429 The limit is 120 anonymous runs a minute/);
});

test('an MCP batch counts as its messages', async () => {
  await server.restart({ flags: ['--rate-limit', '60'] });
  const body = JSON.stringify(times(50, (id) => ({ jsonrpc: '2.0', id, method: 'ping' })));
  for (const headers of [{}, { authorization: `Bearer ${owner.token}` }]) {
    const send = () => fetch(`${server.url}/mcp/srv_docs`, { method: 'POST', headers, body });
    assert.equal((await (await send()).json()).length, 50);
    const refused = await send();
    assert.equal(refused.status, 429);
    assert.ok(refused.headers.has('retry-after'));
    assert.match((await refused.json()).error.message, /60 requests a minute/);
  }
});

test('one address cannot take every connection, unless it is a trusted proxy', async (t) => {
  const command = ['prlimit', '--nofile=160', program('mcpstack'), 'serve'];
  const flags = ['--rate-limit', '1200', '--trusted-proxy', '127.0.0.3'];
  const small = await new Server(command, await freePortPair(), { flags }).start();
  t.after(() => small.kill());

  const sockets = [];
  async function openFrom(localAddress, path = '/.well-known/jwks.json') {
    const socket = connect({ port: small.port, host: '127.0.0.1', localAddress }).on('error', () => {});
    sockets.push(socket);
    socket.write(`GET ${path} HTTP/1.1\r\nHost: localhost\r\n\r\n`);
    return String(await once(socket, 'data'));
  }

  for (let count = 0; count < 20; count++) assert.match(await openFrom('127.0.0.2'), /^HTTP\/1.1 200/);
  assert.match(await openFrom('127.0.0.2'), /^HTTP\/1.1 429.*20 connections from one address/s);
  assert.match(await openFrom('127.0.0.2', '/healthz'), /^HTTP\/1.1 200/);
  for (let count = 0; count < 30; count++) assert.match(await openFrom('127.0.0.3'), /^HTTP\/1.1 200/);
  assert.match(await openFrom('127.0.0.4'), /^HTTP\/1.1 200/);

  await once(sockets[0].end(), 'close');
  while ((await openFrom('127.0.0.2')).includes(' 429 ')) await sleep(10);
  assert.match(await openFrom('127.0.0.2'), /^HTTP\/1.1 429/);
});
