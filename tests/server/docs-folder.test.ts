// Tests --docs, which serves a team's own folder as the docs site.
import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer, temporaryFolder } from '../support/server.ts';
import { teamDocs, writeFiles } from '../support/team-docs.ts';

const outside = writeFiles(temporaryFolder(), { 'private.md': '# Payroll', 'private.svg': '<svg/>' });
const folder = teamDocs({
  '.notes/plan.md': '# Payroll',
  'settings.json': '{}',
  'address.md': '# Status\n\n## https://status.test/now is the place\n',
  'broken.md': '---\ntitle: a: b\n---\n',
  'markup.md': `---
title: '</title><b>"{{content}}'
---
<script>run()</script>

<img src="x" onerror="run()"> <own-tag onclick="run()">text</own-tag>

[one](javascript:run()) <a href="JavaScript:run()">two</a> <javascript:run()> [three](data:text/html,x)

![remote](https://images.test/a.png) ![](linked.svg) ![](../${basename(outside)}/private.svg)

## Head {#"onclick="run()}

\`\`\`"><b>
</pre><script>run()</script>
\`\`\`
`,
});
symlinkSync(join(outside, 'private.md'), join(folder, 'linked.md'));
symlinkSync(join(outside, 'private.svg'), join(folder, 'linked.svg'));
symlinkSync(outside, join(folder, 'shortcut'));
symlinkSync(join(folder, '.notes/plan.md'), join(folder, 'plan.md'));

const server = await startServer({ flags: ['--docs', folder] });
after(() => server.kill());
const get = (path) => fetch(server.url + path);
const html = async (path) => (await get(path)).text();
const article = async (path) => (await html(path)).match(/<article>.*<\/article>/s)[0];
const search = async (query) =>
  (await (await get(`/docs/search.json?q=${query}`)).json()).items.map(({ url }) => url);

test('pages are at their slugs, with links, images and partials resolved', async () => {
  const front = await article('/docs');
  assert.match(
    front,
    /href="\/docs\/guides\/setup#probe".*href="\/docs\/reference\/limits".*src="\/docs\/img\/kiln.svg"/s,
  );
  assert.match(await article('/docs/guides/setup/'), /<h2 id="probe">.*<blockquote>.*Unplug the kiln first/s);

  const image = await get('/docs/img/kiln.svg');
  assert.equal(image.headers.get('content-type'), 'image/svg+xml');
  assert.match(image.headers.get('content-security-policy'), /sandbox/);
});

test('drafts, partials, hidden files and whatever is outside the folder are neither served nor found', async () => {
  const paths = `roadmap img/raku.svg _shared/warning .notes/plan plan linked linked.svg shortcut/private
    settings.json intro.md ..%2F${basename(outside)}%2Fprivate.svg`.split(/\s+/);
  for (const path of paths) assert.equal((await get(`/docs/${path}`)).status, 404, path);
  assert.deepEqual(await search('payroll+raku'), []);
  await server.printed(/linked\.md is left out\. It links to/);
  await server.printed(/broken\.md is left out\. Its front matter cannot be read.*line 2/);
});

test('an unlisted page opens only by its address', async () => {
  assert.equal((await get('/docs/beta')).headers.get('x-robots-tag'), 'noindex');
  assert.doesNotMatch(await html('/docs'), /Beta/);
  assert.deepEqual(await search('crystalline'), []);
});

test('HTML and script links stay text', async () => {
  const text = await article('/docs/markup');
  const tags = new Set([...text.matchAll(/<(\w[\w-]*)/g)].map(([, name]) => name));
  assert.deepEqual([...tags].sort(), ['a', 'article', 'code', 'div', 'h1', 'h2', 'p', 'pre']);
  const links = [...text.matchAll(/href="([^"#]+)"/g)].map(([, link]) => link);
  assert.deepEqual(links, ['https://images.test/a.png']);
  assert.doesNotMatch(text, /"onclick=/);
  assert.match(await html('/docs/markup'), /<title>&lt;\/title&gt;&lt;b&gt;&quot;\{\{content\}\} · Docs<\/title>/);
});

test('an address in a heading stays whole', async () => {
  assert.match(await article('/docs/address'), /<h2[^>]*>\s<a href="https:\/\/status.test\/now">/);
});

test('the product’s own docs stay within reach', async () => {
  assert.equal((await get('/docs/mcp')).status, 404);
  assert.match(await article('/docs/_mcpstack/servers'), /href="\/docs\/_mcpstack\/mcp"/);
  assert.match(await html('/site'), /href="\/docs\/_mcpstack\/mcp"/);
});

test('a new, changed or deleted file shows without a restart', async () => {
  const until = async (query, urls) => {
    while (String(await search(query)) !== String(urls)) await sleep(100);
  };
  writeFiles(folder, { 'new/glazes.md': '# Glazes\n\nCeladon' });
  await until('celadon', ['/docs/new/glazes']);
  writeFiles(folder, { 'new/glazes.md': '# Glazes\n\nTenmoku' });
  await until('celadon', []);
  assert.match(await article('/docs/new/glazes'), /Tenmoku/);
  rmSync(join(folder, 'new'), { recursive: true });
  await until('tenmoku', []);
  assert.equal((await get('/docs/new/glazes')).status, 404);
});

test('a wrong folder or address stops the start, and says why', async () => {
  const refusals = [
    [['--docs', join(folder, 'missing')], /--docs must be a folder.*No such file/],
    [['--docs', join(folder, 'intro.md')], /--docs must be a folder.*Not a directory/],
    [['--docs', folder, '--docs-url', 'docs.example.com'], /--docs-url must be an address/],
    [['--docs-url', 'https://docs.example.com'], /--docs-url requires --docs/],
    [['--support-contact', 'javascript:run()'], /--support-contact must be/],
  ];
  for (const [flags, message] of refusals) await assert.rejects(startServer({ flags }), message);
});
