// Tests that numbers and text pass through the server unchanged.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { brotliCompressSync, deflateSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { startEmbedding } from '../support/embedding.ts';
import { sendJson, specOf } from '../support/upstream.ts';

const { server, owner, model, api, create, newAgent } = await startEmbedding();
after(() => server.kill());

const id = '7312894561203948571';
const int64 = { type: 'integer', format: 'int64' };
const payment = {
  type: 'object',
  properties: {
    units: { type: 'integer', maximum: 1e30 },
    rate: { type: 'number' },
    payees: { type: 'array', items: { type: 'object', properties: { id: int64, iban: { type: 'string' } } } },
  },
};
const spec = specOf(
  {
    'read GET /value': {},
    'pay POST /accounts/{id}': {
      parameters: [{ name: 'id', in: 'path', required: true, schema: int64 }],
      requestBody: { content: { 'application/json': { schema: payment } } },
    },
  },
  api.url,
);
const hosted = await create({ spec, enable: ['pay'] });
const lastSent = () => `${api.received.at(-1).url} ${api.received.at(-1).body}`;

function serve(body, headers = { 'content-type': 'application/json' }, status = 200) {
  api.routes['/value'] = (_request, response) => response.writeHead(status, headers).end(body);
}

test('numbers keep their digits from an MCP client to the API, and back', async () => {
  const numbers = '"units":25000000000000000001,"rate":1.234567890123456789000';
  api.routes[`/accounts/${id}`] = ({ body }, response) => response.end(body);
  const response = await fetch(`${server.url}/mcp/${hosted.id}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${owner.token}`, 'content-type': 'application/json' },
    body: `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"pay","arguments":{"id":${id},${numbers}}}}`,
  });
  assert.equal(lastSent(), `/accounts/${id} {${numbers}}`);
  assert((await response.text()).includes(`"structuredContent":{${numbers}}`));
});

test('a JavaScript client gives a long number as a string, and is told so', async () => {
  const payees = [{ id, iban: id }, { id: '7' }];
  await hosted.call('pay', { id, units: '25000000000000000001', payees });
  const body = `{"units":25000000000000000001,"payees":[{"id":${id},"iban":"${id}"},{"id":7}]}`;
  assert.equal(lastSent(), `/accounts/${id} ${body}`);

  await assert.rejects(hosted.call('pay', { id: `${id}.5` }), /"id" must be an integer/);
  await assert.rejects(hosted.call('pay', { id, units: `1${'0'.repeat(29)}1` }), /"units" must be at most/);
  assert.match((await hosted.tools()).find(({ name }) => name === 'pay').description, /15 digits as a string/);
});

test('an AG-UI client edits a held write with a long id as a string', async () => {
  const visit = await (await newAgent(hosted.id, { pay: 'write' })).visitAs();
  model.play([['pay', { id: 1 }]], 'Paid.');
  const { interrupts } = await visit.say('Pay');
  await visit.decide(interrupts, { approved: true, editedArgs: { id, rate: 2 } });
  assert.equal(lastSent(), `/accounts/${id} {"rate":2}`);
});

test("a summary's figures are as small or as long as the rows'", async () => {
  const row = (index) => `{"ref":${BigInt(id) + BigInt(index)},"fee":0.000010${index % 2 ? 0 : 9},"price":0.10}`;
  serve(`[${Array.from({ length: 500 }, (_, index) => row(index))}]`);
  const visit = await (await newAgent(hosted.id, { read: 'read' })).visitAs();
  model.play([['read']], 'Read.');
  await visit.say('Read');
  const [summary] = model.results();
  assert.match(summary, /"min":0.0000100,"max":0.0000109,"sum":0.0052250,"mean":1.045e-05/);
  assert.match(summary, new RegExp(`"min":${id},"max":7312894561203949070,"approximateSum"`));
});

test('text in a declared character set is decoded, in answers and in errors', async () => {
  const latin = Buffer.from('caf\xe9 \x80', 'latin1');
  serve(latin, { 'content-type': 'text/plain; charset=ISO-8859-1' });
  assert.equal(await hosted.call('read'), 'café €');
  serve(latin, { 'content-type': 'text/plain;charset="windows-1252"' }, 404);
  await assert.rejects(hosted.call('read'), /404: café €/);
  serve(Buffer.from('93fa967b', 'hex'), { 'content-type': 'text/csv; charset=Shift_JIS' });
  assert.equal(await hosted.call('read'), '日本');
  serve(Buffer.from('\ufeff{"name":"Żółć"}', 'utf16le'), { 'content-type': 'application/json; charset=utf-16' });
  assert.deepEqual(await hosted.call('read'), { name: 'Żółć' });
  const xml = '<?xml version="1.0" encoding="ISO-8859-1"?><a>ü</a>';
  serve(Buffer.from(xml, 'latin1'), { 'content-type': 'application/xml' });
  assert.equal(await hosted.call('read'), xml);
});

test('text that cannot be decoded is never passed off as whole', async () => {
  serve('text', { 'content-type': 'text/plain; charset=klingon' });
  await assert.rejects(hosted.call('read'), /cannot be read as "klingon"/);
  serve(Buffer.from('caf\xe9', 'latin1'), { 'content-type': 'text/plain' });
  assert.match(await hosted.call('read'), /^caf\ufffd.*not valid UTF-8/);
});

test('a compressed answer is unpacked, or else refused by name', async () => {
  const packers = { 'x-gzip': gzipSync, deflate: deflateSync, br: brotliCompressSync, ZSTD: zstdCompressSync };
  const value = { text: 'packed '.repeat(10_000) };
  for (const [coding, pack] of Object.entries(packers)) {
    serve(pack(JSON.stringify(value)), { 'content-encoding': coding });
    assert.deepEqual(await hosted.call('read'), value, coding);
  }
  serve(brotliCompressSync(gzipSync('{}')), { 'content-encoding': ['gzip', 'br'] });
  await assert.rejects(hosted.call('read'), /unsupported coding "gzip, br"/);
});

test('a short password is redacted only where it stands alone', async () => {
  const withPassword = (value) => create({ spec, credential: { kind: 'basic', username: 'app', value } });
  const worded = await withPassword('secret');
  const kept = { role: 'secretary', cargo: 'secretária', client_secret: 'none' };
  api.routes['/value'] = (_request, response) => sendJson(response, { ...kept, echo: 'app:secret\nsecret' });
  assert.deepEqual(await worded.call('read'), { ...kept, echo: 'app:[redacted]\n[redacted]' });
  serve('The secretary refused app%3Asecret.', { 'content-type': 'text/plain' }, 400);
  await assert.rejects(worded.call('read'), /The secretary refused app%3A\[redacted\]/);

  serve('{"order":91234567,"rate":0.123456,"pin":123456}');
  assert.deepEqual(await (await withPassword('123456')).call('read'), {
    order: 91234567,
    rate: 0.123456,
    pin: '[redacted]',
  });
});
