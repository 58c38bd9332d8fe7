// Calls to an upstream and a model that speak only HTTP/2.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { constants, createSecureServer } from 'node:http2';
import { json } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { Conversation } from '../support/conversation.ts';
import { allowing, startHost } from '../support/hosting.ts';
import { newAuthority } from '../support/tls.ts';
import { sendJson, specOf } from '../support/upstream.ts';

const authority = newAuthority();
const { cert, key } = authority.issue();
let respond = (_request, _response) => {};
let sessions = 0;
const api = createSecureServer({ cert: readFileSync(cert), key: readFileSync(key) }, (request, response) =>
  respond(request, response),
);
api.on('session', (session) => {
  sessions++;
  session.unref();
});
await once(api.listen(0, '127.0.0.1').unref(), 'listening');
const host = `127.0.0.1:${api.address().port}`;

const { server, owner, create } = await startHost(host);
after(() => server.kill());
await server.restart({
  flags: [...allowing(host), '--ca-file', authority.file, '--model', 'openai:any'],
  env: { OPENAI_BASE_URL: `https://${host}`, OPENAI_API_KEY: 'none' },
});
const schema = { type: 'object', properties: { text: { type: 'string' } } };
const operations = {
  'read GET /notes': {},
  'write POST /notes': { requestBody: { content: { 'application/json': { schema } } } },
};
const hosted = await create({ spec: specOf(operations, `https://${host}`), enable: ['write'] });

test('reads and writes share one connection', async () => {
  respond = async (request, response) =>
    sendJson(response, { version: request.httpVersion, ...(request.method === 'POST' && (await json(request))) });
  const text = 'long '.repeat(50_000);
  assert.deepEqual(await hosted.call('read'), { version: '2.0' });
  assert.deepEqual(await hosted.call('write', { text }), { version: '2.0', text });
  assert.equal(sessions, 1);
});

test('calls in flight together share one connection too', async () => {
  const waiting = [];
  const used = new Set();
  respond = (request, response) => {
    used.add(request.stream.session);
    if (waiting.push(response) < 20) return;
    for (const held of waiting) sendJson(held, {});
  };
  await Promise.all(Array.from({ length: 20 }, () => hosted.call('read')));
  assert.equal(used.size, 1);
});

for (const [ending, end] of [
  ['a dropped connection', (stream) => stream.session.destroy()],
  ['a reset stream', (stream) => stream.on('error', () => {}).close(constants.NGHTTP2_INTERNAL_ERROR)],
  ['a refused stream', (stream) => stream.on('error', () => {}).close(constants.NGHTTP2_REFUSED_STREAM)],
]) {
  test(`a write is not sent again after ${ending}`, async () => {
    let writes = 0;
    respond = (request, response) => {
      if (request.method === 'GET') return sendJson(response, {});
      writes++;
      end(request.stream);
    };
    await hosted.call('read');
    await assert.rejects(hosted.call('write', { text: 'once' }), /outcome unknown/i);
    assert.equal(writes, 1);
  });
}

test("a model's answer streams, and Stop ends its request", async () => {
  const closed = Promise.withResolvers();
  respond = (request, response) => {
    request.resume().stream.on('close', closed.resolve);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta: { content: 'So far. ' } }] })}\n\n`);
  };
  const chat = new Conversation(server.url, owner.token);
  const run = await chat.post({ messages: [{ id: 'm', role: 'user', content: 'Hi' }] });
  let events = '';
  let stopped = false;
  for await (const piece of run.body.pipeThrough(new TextDecoderStream())) {
    events += piece;
    if (stopped || !events.includes('So far.')) continue;
    stopped = true;
    await chat.stop();
  }
  assert.match(events, /"cancelled"/);
  await closed.promise;
});
