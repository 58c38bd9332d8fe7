// Tests the public pages, with the product's own docs.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { startServer } from '../support/server.ts';

const server = await startServer();
after(() => server.kill());
const get = (path) => fetch(server.url + path);
const folder = join(import.meta.dirname, '../../docs');
const files = readdirSync(folder).filter((name) => name.endsWith('.md'));

test('every page is in the navigation, and every link, anchor and image leads somewhere', async () => {
  const paths = files.map((name) => `/docs/${name.slice(0, -'.md'.length)}`);
  const pages = new Map();
  for (const path of ['/site', '/docs', ...paths]) pages.set(path, await (await get(path)).text());

  for (const path of paths) assert(pages.get('/docs').includes(`href="${path}"`), path);
  const dead = [];
  for (const [path, html] of pages) {
    assert.equal(html.match(/<h1/g).length, 1, path);
    for (const [, link] of html.matchAll(/ (?:href|src)="((?:\/docs|#)[^"]*)"/g)) {
      const [target, anchor] = link.split('#');
      const works = anchor
        ? pages.get(target || path)?.includes(` id="${anchor}"`)
        : pages.has(target) || (await get(target)).ok;
      if (!works) dead.push(`${path}: ${link}`);
    }
  }
  // The site shows a link to a missing file as plain text.
  for (const file of files) {
    for (const [, target] of readFileSync(join(folder, file), 'utf8').matchAll(/\]\(([\w-]+\.md)[#)]/g)) {
      if (!files.includes(target)) dead.push(`${file}: ${target}`);
    }
  }
  assert.deepEqual(dead, []);
});

test('a missing page is a 404 that keeps the navigation, and templates are not served', async () => {
  const response = await get('/docs/nothing/here');
  assert.equal(response.status, 404);
  assert.match(await response.text(), /href="\/docs\/server".*<h1>Page not found/s);
  for (const path of ['/layout.html', '/layout.html.br', '/site/home.html', '/docsx']) {
    assert.equal((await get(path)).status, 404, path);
  }
});

test('the lasting address of a product page leads to it', async () => {
  assert.equal((await get('/docs/_mcpstack/mcp')).url, `${server.url}/docs/mcp`);
});

test('any origin may search, even with half a word', async () => {
  const response = await fetch(`${server.url}/docs/search.json?q=supported+revi`, {
    headers: { origin: 'https://elsewhere.test' },
  });
  assert.equal(response.headers.get('access-control-allow-origin'), '*');
  const [first] = (await response.json()).items;
  assert.deepEqual(Object.keys(first), ['title', 'section', 'url', 'excerpt']);
  assert.equal(first.url, '/docs/mcp#supported-revisions');

  for (const query of ['', '?q=', '?q=%FF%00']) {
    assert.deepEqual(await (await get(`/docs/search.json${query}`)).json(), { items: [] });
  }
  const refused = await get(`/docs/search.json?q=${'a'.repeat(1001)}`);
  assert.equal(refused.status, 400);
  assert.match((await refused.json()).error.message, /at most 1000 characters/);
});
