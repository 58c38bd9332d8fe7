// A write is sent once, and its caller is told only what is known of it.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startEmbedding } from '../support/embedding.ts';
import { mockMcp } from '../support/mock-mcp.ts';
import { sendJson, specOf } from '../support/upstream.ts';

const { server, owner, model, api, create, newAgent } = await startEmbedding();
after(() => server.kill());

const operations = {
  'ping GET /ping': {},
  'post POST /target': {},
  'get GET /target': {},
  'put PUT /target': {},
  'patch PATCH /target': {},
};
const hosted = await create({ spec: specOf(operations, api.url), enable: ['post', 'put', 'patch'] });
const timesSent = () => api.received.filter(({ url }) => url === '/target').length;
const outcomeOf = (call) => call.then(String, ({ message }) => message);

function answerWith(respond) {
  api.received.length = 0;
  api.routes['/target'] = (_request, response) => respond(response);
}

async function callThroughAgent(tool, access) {
  const visit = await (await newAgent(hosted.id, { [tool]: access })).visitAs();
  model.play([[tool]], 'Done.');
  // This leaves an idle connection open. HTTP clients tend to retry when a reused connection fails.
  await hosted.call('ping');
  const turn = await visit.say('Go on');
  return (access === 'write' ? await visit.decide(turn.interrupts, { approved: true }) : turn).results[0];
}

const status =
  (code, headers = {}) =>
  (response) =>
    response.writeHead(code, headers).end();
const cutOff = (code) => (response) =>
  response.writeHead(code, { 'content-length': 500 }).write('{"id":', () => response.destroy());
const made = /^The write was made: the API answered/;
const unknown = /^unavailable: The write was sent.*outcome unknown/;
const failed = /^upstream_failed: /;

const endings = [
  ['502', status(502), unknown],
  ['503', status(503), unknown],
  ['504', status(504), unknown],
  ['524', status(524), unknown],
  ['504 that breaks off', cutOff(504), unknown],
  ['dropped connection', (response) => response.destroy(), unknown],
  ['302', status(302, { location: '/ping' }), unknown],
  ['303 to a sign-in page', status(303, { location: '/user/login?next=/target' }), unknown],
  ['303', status(303, { location: '/orders/7' }), /^The write was made: .* 303\. Location: \/orders\/7$/],
  ['201 that breaks off', cutOff(201), made],
  ['201 that is too large', (response) => sendJson(response, 'A'.repeat(11 << 20), 201), made],
  [
    '201 in an unknown coding',
    (response) => response.writeHead(201, { 'content-encoding': 'lz4' }).end('x'),
    made,
  ],
  ['422', status(422), failed],
  ['422 that breaks off', cutOff(422), failed],
  ['500', status(500), failed],
  ['503 with Retry-After', status(503, { 'retry-after': 30 }), failed],
];
for (const [name, respond, expected] of endings) {
  test(`a write that meets a ${name}`, async () => {
    for (const write of [
      () => outcomeOf(hosted.call('post')),
      () => callThroughAgent('post', 'write'),
      () => callThroughAgent('get', 'write'),
    ]) {
      answerWith(respond);
      assert.match(await write(), expected);
      assert.equal(timesSent(), 1);
    }
  });
}

test('a write whose answer stalls after a 201 was made, and one that stalls before it is unknown', async () => {
  const impatient = await create({ spec: specOf(operations, api.url), enable: ['post'] });
  await owner.patch(impatient.path, { timeoutMs: 1000 });
  answerWith((response) => response.writeHead(201).write('{'));
  assert.match(await impatient.call('post'), made);
  answerWith(() => {});
  await assert.rejects(impatient.call('post'), { message: /outcome unknown.*timed out/ });
});

test('a read that meets the same answers has simply failed', async () => {
  for (const respond of [status(504), cutOff(200)]) {
    answerWith(respond);
    await assert.rejects(hosted.call('get'), { message: failed });
  }
});

test('a confirmed read that uses POST is sent again after a dropped connection, and follows a 303', async () => {
  answerWith((response) => (timesSent() === 1 ? response.destroy() : sendJson(response, { found: 3 })));
  assert.equal(await callThroughAgent('post', 'read'), '{"found":3}');

  answerWith(status(303, { location: api.publish('/results/1', { found: 4 }) }));
  assert.equal(await callThroughAgent('post', 'read'), '{"found":4}');
  assert.equal(api.received.at(-1).method, 'GET');
});

test("a connected server's write is unknown only if the call itself was lost", async () => {
  const mcp = mockMcp();
  const lose = (method, respond) => {
    api.routes['/mcp'] = (request, response) =>
      JSON.parse(request.body).method === method ? respond(response) : mcp.respond(request, response);
  };
  lose('nothing');
  const connected = await create({ mcpUrl: `${api.url}/mcp`, enable: ['erase'] });
  const emptyStream = status(200, { 'content-type': 'text/event-stream' });
  for (const respond of [status(504), cutOff(200), emptyStream]) {
    lose('tools/call', respond);
    await assert.rejects(connected.call('erase'), { message: unknown });
    await assert.rejects(connected.call('whoAmI'), { message: failed });
  }

  mcp.sessions.clear();
  lose('initialize', status(504));
  await assert.rejects(connected.call('erase'), { message: failed });
});

test('only a tool that merely adds says that it is not destructive', async () => {
  const hintsOf = async (client) =>
    Object.fromEntries((await client.tools()).map(({ name, annotations }) => [name, annotations.destructiveHint]));
  assert.deepEqual(await hintsOf(hosted), { ping: undefined, get: undefined, post: true, put: true, patch: true });
  const own = await hintsOf(await server.mcp(owner.token));
  assert.deepEqual([own.mcpstackCreateAgent, own.mcpstackUpdateMcpServer], [false, true]);
});
