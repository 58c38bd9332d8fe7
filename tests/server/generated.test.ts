import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { allowing, namesOf, startHost } from '../support/hosting.ts';
import { sendJson, specOf, startUpstream } from '../support/upstream.ts';

const api = await startUpstream();
const forbidden = await startUpstream();
const closed = await startUpstream();
const { server, owner, create } = await startHost(api.host, closed.host);
await closed.close();
after(() => server.kill());

const text = { type: 'string' };
const list = { type: 'array', items: text };
const parameter = (name, place, schema = text, more = {}) => ({ name, in: place, schema, ...more });
const bodyOf = (type, schema) => ({ requestBody: { content: { [type]: { schema } } } });
const fields = (properties) => ({ type: 'object', properties });
const last = () => api.received.at(-1);
const ping = { 'ping GET /ping': {} };

describe('importing', () => {
  test('a spec by URL resolves its relative server, and starts with only its reads', async () => {
    const spec = specOf({ 'listPets GET /pets': {}, 'addPet POST /pets': {} }, 'v1');
    const pets = await create({ openApiUrl: api.publish('/zoo/openapi.json', spec) });
    assert.deepEqual(namesOf(await pets.tools()), ['listPets']);
    assert.deepEqual(await pets.call('listPets'), { ok: true });
    assert.equal(last().url, '/zoo/v1/pets');
    await assert.rejects(pets.call('addPet'), /Unknown tool/);
  });

  test('pasted YAML may have a byte order mark, CRLF and an unquoted version', async () => {
    const lines = ['\uFEFFswagger: 2.0', `host: ${api.host}`, 'schemes: [http]', 'basePath: /v2', 'paths:'];
    const openApiSpec = [...lines, '  /status:', '    get: {}', ''].join('\r\n');
    await (await create({ openApiSpec })).call('getStatus');
    assert.equal(last().url, '/v2/status');
  });

  for (const [name, declared, given, expected] of [
    ["a bare origin as base URL keeps the spec's base path", '/api/v2/', '', '/api/v2/ping'],
    ['a base URL that ends in a slash means the root', '/api/v2/', '/', '/ping'],
    ["a base URL's own path replaces the spec's", '/api/v2/', '/proxy', '/proxy/ping'],
    ["the origin of the spec's own server keeps its path", `${api.url}/v3`, '', '/v3/ping'],
    ['a server on another host is replaced whole', `${forbidden.url}/v3`, '', '/ping'],
  ]) {
    test(name, async () => {
      const spec = specOf(ping, declared);
      for (const source of [{ spec }, { openApiUrl: api.publish('/based.json', spec) }]) {
        await (await create({ ...source, baseUrl: api.url + given })).call('ping');
        assert.equal(last().url, expected);
      }
    });
  }

  test("an operation's own server is not repeated after the spec's base path", async () => {
    const spec = specOf({ 'ping GET /ping': { servers: [{ url: '/api/admin' }] } }, '/api');
    await (await create({ spec, baseUrl: api.url })).call('ping');
    assert.equal(last().url, '/api/admin/ping');
  });

  test('an unsupported operation has a reason, cannot be enabled, and leaves the rest working', async () => {
    const parameters = [{ $ref: 'common.yaml#/limit' }];
    const hosted = await create({ spec: specOf({ ...ping, 'split GET /split': { parameters } }, api.url) });
    const { tools } = await owner.get(hosted.path);
    assert.match(tools.find(({ name }) => name === 'split').unsupported, /common\.yaml/);
    await assert.rejects(owner.patch(`${hosted.path}/tools/split`, { enabled: true }), /cannot be enabled/);
    assert.deepEqual(namesOf(await hosted.tools()), ['ping']);
  });

  test('a spec that cannot be fetched or read creates nothing', async () => {
    api.routes['/missing.json'] = (_, response) => response.writeHead(404).end();
    api.routes['/broken.yaml'] = (_, response) => response.end('openapi: 3.0.0\npaths:\n  /a: [\n');
    const ids = async () => (await owner.get('/servers')).items.map(({ id }) => id);
    const before = await ids();
    for (const [source, reason] of [
      [{ openApiUrl: `${closed.url}/openapi.json` }, /upstream_failed: .*connect/i],
      [{ openApiUrl: `${api.url}/missing.json` }, /upstream_failed: .*404/],
      [{ openApiUrl: `${api.url}/broken.yaml` }, /invalid_argument: .*line \d/i],
      [{ openApiSpec: '<!doctype html><html><body>Docs</body></html>' }, /invalid_argument/],
      [{ spec: specOf(ping) }, /invalid_argument: .*baseUrl/],
    ]) {
      await assert.rejects(create(source), reason);
    }
    assert.deepEqual(await ids(), before);
  });

  test('a 20 MB spec is served, and its tools are listed in pages', async () => {
    const operations = {};
    for (let index = 0; index < 4000; index++) {
      const parameters = [parameter('id', 'path', text, { required: true })];
      operations[`get${index} GET /things${index}/{id}`] = { description: 'word '.repeat(1050), parameters };
    }
    const spec = specOf(operations, api.url);
    assert(JSON.stringify(spec).length > 20 * 2 ** 20);
    for (const source of [{ spec }, { openApiUrl: api.publish('/large.json', spec) }]) {
      const large = await create(source);
      assert.equal(new Set(namesOf(await large.tools())).size, 4000);
      await large.call('get3999', { id: 'x' });
      assert.equal(last().url, '/things3999/x');
    }
  });
});

describe('on the wire', async () => {
  const file = { type: 'string', format: 'binary' };
  const operations = {
    'search GET /search/{ids}/{point}': {
      parameters: [
        parameter('ids', 'path', list, { required: true }),
        parameter('point', 'path', { type: 'object' }, { required: true, style: 'matrix', explode: true }),
        parameter('tag', 'query', list),
        parameter('csv', 'query', list, { explode: false }),
        parameter('piped', 'query', list, { style: 'pipeDelimited', explode: false }),
        parameter('filter', 'query', { type: 'object' }, { style: 'deepObject', explode: true }),
        parameter('X-Trace', 'header', list),
        parameter('theme', 'cookie'),
        parameter('lang', 'cookie'),
      ],
    },
    'read GET /files/{name}': { parameters: [parameter('name', 'path', text, { required: true })] },
    'rename PUT /names/{id}': {
      parameters: [parameter('id', 'path', text, { required: true })],
      ...bodyOf('application/json', fields({ id: { type: 'integer' } })),
    },
    'form POST /form': bodyOf('application/x-www-form-urlencoded', fields({ note: text, tags: list })),
    'upload POST /upload': bodyOf('multipart/form-data', fields({ title: text, file })),
    'store PUT /blob': bodyOf('application/octet-stream', file),
  };
  const bytes = Buffer.from([0, 255, 13, 10, 128]);
  const wire = await create({ spec: specOf(operations, api.url), enable: ['rename', 'form', 'upload', 'store'] });
  const lastForm = () => new Response(last().body, { headers: last().headers }).formData();

  test('parameters follow their style', async () => {
    const pair = ['a', 'b'];
    const query = { tag: ['a&b', 'é'], csv: pair, piped: pair, filter: { size: 'big' } };
    await wire.call('search', {
      ids: pair,
      point: { x: 1, y: 2 },
      ...query,
      'X-Trace': pair,
      theme: 'dark',
      lang: 'en',
    });
    const url = new URL(last().url, api.url);
    assert.equal(url.pathname, '/search/a,b/;x=1;y=2');
    assert.deepEqual(
      [...url.searchParams].map((each) => each.join(' ')),
      ['tag a&b', 'tag é', 'csv a,b', 'piped a|b', 'filter[size] big'],
    );
    assert.equal(last().headers['x-trace'], 'a,b');
    assert.equal(last().headers.cookie, 'theme=dark; lang=en');
  });

  test('a path value stays one segment', async () => {
    await wire.call('read', { name: 'a/b c?#%' });
    assert.equal(last().url, '/files/a%2Fb%20c%3F%23%25');
  });

  test('bad arguments are refused before anything is sent', async () => {
    const sent = api.received.length;
    for (const args of [
      { name: '..' },
      { name: '.' },
      { name: 'a/../b' },
      { name: '' },
      {},
      { name: 'a', x: 1 },
    ]) {
      await assert.rejects(wire.call('read', args), /invalid_argument/);
    }
    await assert.rejects(
      wire.call('search', { ids: ['a'], point: { x: 1 }, 'X-Trace': ['a\r\nb'] }),
      /line break/,
    );
    assert.equal(api.received.length, sent);
  });

  test('a parameter and a body field may share a name', async () => {
    await wire.call('rename', { id: 'old', body: { id: 7 } });
    assert.deepEqual([last().method, last().url, last().body.toString()], ['PUT', '/names/old', '{"id":7}']);
  });

  test('a form body', async () => {
    await wire.call('form', { note: 'a+b & c', tags: ['x', 'y'] });
    assert.deepEqual(
      [...(await lastForm())],
      [
        ['note', 'a+b & c'],
        ['tags', 'x'],
        ['tags', 'y'],
      ],
    );
  });

  test('a multipart body', async () => {
    await wire.call('upload', { title: 'Café', file: { base64: bytes.toString('base64'), filename: 'a.bin' } });
    const form = await lastForm();
    assert.equal(form.get('title'), 'Café');
    assert.equal(form.get('file').name, 'a.bin');
    assert.deepEqual(Buffer.from(await form.get('file').arrayBuffer()), bytes);
  });

  test('a binary body', async () => {
    await wire.call('store', { body: bytes.toString('base64') });
    assert.equal(last().headers['content-type'], 'application/octet-stream');
    assert.deepEqual(last().body, bytes);
  });

  test("an upstream's error is readable", async () => {
    api.routes['/files/json'] = (_, response) => sendJson(response, { message: 'No such file' }, 404);
    api.routes['/files/html'] = (_, response) => response.writeHead(502).end('<html><h1>Bad Gateway</h1></html>');
    await assert.rejects(wire.call('read', { name: 'json' }), /upstream_failed: .*404.*No such file/);
    await assert.rejects(
      wire.call('read', { name: 'html' }),
      /upstream_failed: The API answered 502: Bad Gateway$/,
    );
  });
});

describe('a private address that is not allowed', () => {
  const refusal = /private or reserved.*--allow-upstream/;
  const redirect = (_, response) => response.writeHead(302, { location: `${forbidden.url}/x` }).end();
  after(() => assert.deepEqual(forbidden.received, []));

  test('is refused wherever it is entered, by number or by name', async () => {
    const hosted = await create({ spec: specOf(ping, api.url) });
    for (const url of [forbidden.url, `http://localhost:${forbidden.port}`]) {
      await assert.rejects(create({ openApiUrl: url }), refusal);
      await assert.rejects(create({ mcpUrl: url }), refusal);
      await assert.rejects(create({ spec: specOf(ping, url) }), refusal);
      await assert.rejects(create({ spec: specOf(ping), baseUrl: url }), refusal);
      await assert.rejects(owner.patch(hosted.path, { baseUrl: url }), refusal);
    }
  });

  test('is refused after a redirect', async () => {
    api.routes['/moved'] = redirect;
    await assert.rejects(create({ openApiUrl: `${api.url}/moved` }), refusal);
    const hosted = await create({ spec: specOf({ 'moved GET /moved': {} }, api.url) });
    await assert.rejects(hosted.call('moved'), refusal);
  });
});

describe('refreshing', () => {
  test('previews its changes, keeps switches, and turns off a read that became a write', async () => {
    const kept = { 'muted GET /muted': {}, 'write POST /write': {} };
    const first = specOf({ ...kept, 'turned GET /turned': {}, 'gone GET /gone': {} }, api.url);
    const hosted = await create({ openApiUrl: api.publish('/changing.json', first), enable: ['write'] });
    await owner.patch(`${hosted.path}/tools/muted`, { enabled: false });
    const added = { 'newRead GET /new': {}, 'newWrite POST /new': {} };
    api.publish('/changing.json', specOf({ ...kept, 'turned POST /turned': {}, ...added }, api.url));

    const operation = 'mcpstackRefreshMcpServerOpenApi';
    const plan = await owner.post('/plans', { operation, arguments: { serverId: hosted.id } });
    assert.deepEqual(plan.changes, [
      { label: 'Revision', before: '1', after: '2' },
      { label: 'Tools added', after: 'newRead, newWrite' },
      { label: 'Tools changed', after: 'turned' },
      { label: 'Tools removed', before: 'gone' },
      { label: 'Tools switched off, being writes or unsupported now', after: 'turned' },
    ]);
    assert.deepEqual(namesOf(await hosted.tools()), ['write', 'turned', 'gone']);

    assert.equal((await owner.post(`${hosted.path}/refresh`)).revision, 2);
    assert.deepEqual(namesOf(await hosted.tools()), ['write', 'newRead']);
  });

  test('leaves the previous revision serving when it fails', async () => {
    const spec = specOf(ping, api.url);
    const hosted = await create({ openApiUrl: api.publish('/fragile.json', spec) });
    for (const broken of [{ hello: 'world' }, specOf(ping, forbidden.url)]) {
      api.publish('/fragile.json', broken);
      await assert.rejects(owner.post(`${hosted.path}/refresh`), /invalid_argument/);
      const { status, revision } = await owner.get(hosted.path);
      assert.deepEqual({ status, revision }, { status: 'failed', revision: 1 });
      assert.deepEqual(await hosted.call('ping'), { ok: true });
    }
    api.publish('/fragile.json', spec);
    assert.equal((await owner.post(`${hosted.path}/refresh`)).status, 'healthy');
  });
});

test("a Gateway's URL keeps clashing names apart, follows attachments, and logs its calls", async () => {
  const { id: gatewayId } = await owner.post('/gateways', { name: 'Edge' });
  const longName = 'x'.repeat(64);
  const shops = [];
  for (const base of ['/one', '/two']) {
    const spec = specOf({ ...ping, [`${longName} GET /long`]: {} }, api.url + base);
    shops.push(await create({ name: 'Shop', spec }));
    await owner.put(`${shops.at(-1).path}/gateway`, { gatewayId });
  }
  const gateway = await server.mcp(owner.token, gatewayId);
  const reached = [];
  for (const { name } of await gateway.tools()) {
    assert.match(name, /^shop2?__\w{1,58}$/);
    await gateway.call(name);
    reached.push(last().url);
  }
  assert.deepEqual(reached.sort(), ['/one/long', '/one/ping', '/two/long', '/two/ping']);

  const { items } = await owner.get(`/gateways/${gatewayId}/logs?tool=ping`);
  assert.deepEqual(items.map(({ serverId }) => serverId).sort(), shops.map(({ id }) => id).sort());

  await owner.delete(`${shops[0].path}/gateway`);
  assert.equal((await gateway.tools()).length, 2);
  await assert.rejects(gateway.call('shop__ping'), /Unknown tool/);
  await gateway.call('shop2__ping');
  assert.equal(last().url, '/two/ping');
});

test("the month's quota counts calls that were sent, also across a restart", async () => {
  const { id: organizationId } = await owner.post('/organizations', { name: 'Capped' });
  const setLimit = (monthlyToolCalls) =>
    owner.put(`/organizations/${organizationId}/plan`, { planName: 'Small', monthlyToolCalls });
  await setLimit(2);
  const hosted = await create({ organizationId, spec: specOf(ping, api.url) });
  await assert.rejects(hosted.call('ping', { stray: 1 }), /invalid_argument/);
  await hosted.call('ping');
  await hosted.call('ping');
  const sent = api.received.length;
  await assert.rejects(hosted.call('ping'), /quota_exceeded: .*2 tool calls/);
  await server.kill('SIGTERM');
  await server.start();
  await assert.rejects(hosted.call('ping'), /quota_exceeded/);
  assert.equal(api.received.length, sent);
  await setLimit(3);
  assert.deepEqual(await hosted.call('ping'), { ok: true });
});

test("wrapping the product's own API or operations server reaches nothing", async () => {
  await server.restart({ flags: allowing(`127.0.0.1:${server.port}`) });
  const { key } = await owner.post('/api-keys', { name: 'Wrapper', role: 'admin' });
  const credential = { kind: 'bearer', value: key };
  assert.equal((await server.rest(key).get('/members')).items.length, 1);

  const openApiUrl = `${server.url}/api/v1/openapi.json`;
  const wrapped = await create({ openApiUrl, credential, enable: ['createApiKey', 'signIn'] });
  await assert.rejects(wrapped.call('listMembers'), /403.*cannot be reached through/);
  await assert.rejects(wrapped.call('createApiKey', { name: 'Second' }), /403.*cannot be reached through/);
  await assert.rejects(
    wrapped.call('signIn', { email: 'a@b.test', password: 'any' }),
    /403.*cannot be reached through/,
  );
  assert.equal((await owner.get('/api-keys')).items.length, 1);

  await assert.rejects(
    create({ mcpUrl: `${server.url}/mcp/srv_operations`, credential }),
    /cannot be reached through/,
  );
});
