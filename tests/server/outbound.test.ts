// Tests calls through a private CA and a proxy. The upstream is on 127.0.0.2, since 127.0.0.1 is never proxied.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { after, test } from 'node:test';
import { Conversation } from '../support/conversation.ts';
import { allowing, startHost } from '../support/hosting.ts';
import { newAuthority } from '../support/tls.ts';
import { sendJson, specOf } from '../support/upstream.ts';

const authority = newAuthority();
const forbidden = await authority.listen((_, response) => sendJson(response, { leaked: true }), '127.0.0.2');
let lastHeaders = {};
const burstSize = 8;
const gathered = [];
const api = await authority.listen((request, response) => {
  lastHeaders = request.headers;
  if (request.url === '/away') return response.writeHead(302, { location: forbidden.url }).end();
  if (request.url === '/gather') {
    if (gathered.push(response) < burstSize) return;
    for (const held of gathered) sendJson(held, { together: true });
    return;
  }
  if (request.url === '/ping') return sendJson(response, { ok: true });
  const chunk = { choices: [{ index: 0, delta: { content: 'Through' }, finish_reason: 'stop' }] };
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
}, '127.0.0.2');
const namedHost = `api.test:${api.port}`;

/** The proxy records the target of each CONNECT, and resolves every host to 127.0.0.2. */
const tunnels = [];
const proxy = createServer().on('connect', (request, client) => {
  tunnels.push(request.url);
  client.unref().on('error', () => {});
  if (request.headers['proxy-authorization'] !== `Basic ${btoa('ops:p@ss')}`) {
    return client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
  }
  const upstream = connect(Number(request.url.split(':')[1]), '127.0.0.2').unref();
  client.write('HTTP/1.1 200 Connection established\r\n\r\n');
  client.pipe(upstream.on('error', () => {})).pipe(client);
});
await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
const proxyHost = `127.0.0.1:${proxy.address().port}`;
const proxied = { HTTPS_PROXY: `http://ops:p%40ss@${proxyHost}/` };

const { server, owner, create } = await startHost(api.host, namedHost);
after(() => server.kill());
const operations = { 'ping GET /ping': {}, 'away GET /away': {}, 'gather GET /gather': {} };
const hosted = await create({ spec: specOf(operations, api.url) });

async function restart(env, flags = ['--ca-file', authority.file]) {
  const unset = { HTTPS_PROXY: '', https_proxy: '', NO_PROXY: '', no_proxy: '' };
  await server.restart({ flags: [...allowing(api.host, namedHost), ...flags], env: { ...unset, ...env } });
  tunnels.length = 0;
}

test('a private authority is trusted only when it is named', async () => {
  await restart({}, []);
  await assert.rejects(hosted.call('ping'), /certificate is refused/);
  await restart({ SSL_CERT_FILE: authority.file }, []);
  await hosted.call('ping');
  await restart({});
  await hosted.call('ping');
});

test('calls share a tunnel, and the upstream never sees the proxy password', async () => {
  await restart(proxied);
  await hosted.call('ping');
  await hosted.call('ping');
  assert.deepEqual(tunnels, [api.host]);
  assert.equal(lastHeaders['proxy-authorization'], undefined);
});

test('the proxy resolves a model, and a host that --allow-upstream names', async () => {
  const model = { OPENAI_BASE_URL: `https://${namedHost}`, OPENAI_API_KEY: 'none' };
  await restart({ ...proxied, ...model }, ['--ca-file', authority.file, '--model', 'openai:any']);
  assert.equal((await new Conversation(server.url, owner.token).say('Hi')).text, 'Through');
  await (await create({ spec: specOf(operations, `https://${namedHost}`) })).call('ping');
  assert.deepEqual(tunnels, [namedHost, namedHost]);
});

test('the proxy is no way around the address rule', async () => {
  await restart(proxied);
  await assert.rejects(hosted.call('away'), /private or reserved/);
  await assert.rejects(
    owner.post('/servers', { name: 'Inside', openApiUrl: forbidden.url }),
    /private or reserved/,
  );
  await assert.rejects(owner.post('/servers', { name: 'Proxy', openApiUrl: `http://${proxyHost}` }), /private/);
  assert.deepEqual(tunnels, [api.host]);
});

test('NO_PROXY takes addresses, ranges and ports', async () => {
  for (const [list, direct] of [
    ['*', true],
    ['.corp.test, 127.0.0.2', true],
    ['127.0.0.0/8', true],
    [api.host, true],
    [`${forbidden.host},127.0.0.3,,.`, false],
  ]) {
    await restart({ https_proxy: `ops:p%40ss@${proxyHost}`, no_proxy: list });
    await hosted.call('ping');
    assert.equal(tunnels.length, direct ? 0 : 1, list);
  }
});

test('a proxy that refuses or is unusable fails the call, and its password stays out of the error', async () => {
  for (const [setting, cause] of [
    [`http://ops:hunter2@${proxyHost}`, /the proxy answered 407/],
    [`socks5://ops:hunter2@${proxyHost}`, /HTTPS_PROXY must have the form/],
  ]) {
    await restart({ HTTPS_PROXY: setting });
    await assert.rejects(
      hosted.call('ping'),
      ({ message }) => cause.test(message) && !message.includes('hunter2'),
    );
  }
});

test('a burst of calls to a host without HTTP/2 is sent at once', async () => {
  await restart({});
  const calls = Array.from({ length: burstSize }, () => hosted.call('gather'));
  assert.deepEqual(await Promise.all(calls), Array(burstSize).fill({ together: true }));
});
