// Calls to an upstream and a model that offer HTTP/2.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { constants, createSecureServer } from 'node:http2';
import { json } from 'node:stream/consumers';
import { after, test } from 'node:test';
import { Conversation } from '../support/conversation.ts';
import { allowing, startHostWith } from '../support/hosting.ts';
import { newAuthority } from '../support/tls.ts';
import { sendJson, specOf } from '../support/upstream.ts';

const authority = newAuthority();
const { cert, key } = authority.issue();
let respond = (_request, _response) => {};
const api = createSecureServer(
  { cert: readFileSync(cert), key: readFileSync(key), allowHTTP1: true },
  (request, response) => respond(request, response),
);
api.on('connection', (socket) => socket.unref());
await once(api.listen(0, '127.0.0.1').unref(), 'listening');
const host = `127.0.0.1:${api.address().port}`;

const { server, owner, create } = await startHostWith({
  flags: [...allowing(host), '--ca-file', authority.file, '--model', 'openai:any'],
  env: { OPENAI_BASE_URL: `https://${host}`, OPENAI_API_KEY: 'none' },
});
after(() => server.kill());
const schema = { type: 'object', properties: { text: { type: 'string' } } };
const operations = {
  'read GET /notes': {},
  'write POST /notes': { requestBody: { content: { 'application/json': { schema } } } },
};
const hosted = await create({ spec: specOf(operations, `https://${host}`), enable: ['write'] });

test('a read uses HTTP/2, and a write does not', async () => {
  respond = async (request, response) =>
    sendJson(response, { version: request.httpVersion, ...(request.method === 'POST' && (await json(request))) });
  const text = 'long '.repeat(50_000);
  assert.deepEqual(await hosted.call('read'), { version: '2.0' });
  assert.deepEqual(await hosted.call('write', { text }), { version: '1.1', text });
});

test('calls in flight together share one connection', async () => {
  respond = (_, response) => sendJson(response, {});
  await hosted.call('read');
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

test('a read that the server turns away unread is sent again', async () => {
  respond = (request) => {
    respond = (_, response) => sendJson(response, { second: true });
    request.stream.on('error', () => {}).close(constants.NGHTTP2_REFUSED_STREAM);
  };
  assert.deepEqual(await hosted.call('read'), { second: true });
});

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
