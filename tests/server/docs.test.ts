import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { startServer } from '../support/server.ts';

const server = await startServer();
after(() => server.kill());
const docs = await server.mcp(undefined, 'srv_docs');

test('the docs server offers two reads without a token, and no other server is open', async () => {
  const tools = (await docs.tools()).map(({ name, annotations }) => [name, annotations.readOnlyHint]);
  assert.deepEqual(tools, [
    ['searchMcpStackDocs', true],
    ['getMcpStackDoc', true],
  ]);
  await assert.rejects(server.mcp(undefined, 'srv_operations'), { code: 401 });
});

test('a search gives the best section first, with a link to it', async () => {
  const { items } = await docs.call('searchMcpStackDocs', { query: 'Which revisions are supported?', limit: 2 });
  assert.equal(items.length, 2);
  assert.partialDeepStrictEqual(items[0], {
    slug: 'mcp',
    section: 'Supported revisions',
    url: '/docs/mcp#supported-revisions',
  });
  assert.deepEqual(await docs.call('searchMcpStackDocs', { query: 'xylophone' }), {
    items: [],
    wordsNotInDocs: 'xylophone',
  });
});

test('a page comes back as it is written', async () => {
  const { title, markdown } = await docs.call('getMcpStackDoc', { slug: 'servers' });
  assert.equal(title, 'Servers');
  assert.equal(markdown, readFileSync(new URL('../../docs/servers.md', import.meta.url), 'utf8'));
});

test('bad arguments get an error that names the cause', async () => {
  await assert.rejects(docs.call('getMcpStackDoc', { slug: '../README' }), /not_found: No docs page/);
  await assert.rejects(docs.call('searchMcpStackDocs'), /invalid_argument: .*query/);
  await assert.rejects(docs.call('searchMcpStackDocs', { query: 'a', limit: 0 }), /invalid_argument: .*limit/);
});
