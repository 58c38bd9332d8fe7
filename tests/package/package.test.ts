// Tests the npm package, unpacked outside the checkout and used by a small React app against a real server.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, globSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { findPackageJSON } from 'node:module';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { build, preview } from 'vite';
import { launchBrowser, openPage } from '../support/browser.ts';
import { freePortPair, startDemo, temporaryFolder } from '../support/server.ts';
import { tryComponent, tryHook } from './scenarios.ts';

const root = join(import.meta.dirname, '../..');
const app = temporaryFolder();
const sdk = join(app, 'node_modules/@mcpstack/sdk');
const run = (file, ...args) => execFileSync(file, args, { cwd: app, encoding: 'utf8' }).trim();
const runModule = (source) => run('node', '--input-type=module', '--eval', source);

cpSync(join(import.meta.dirname, 'app'), app, { recursive: true });
mkdirSync(sdk, { recursive: true });
mkdirSync(join(app, 'node_modules/@types'));
run('tar', '-xzf', run('node', join(root, 'web/sdk/pack.ts'), app), '-C', sdk, '--strip-components=1');
const manifest = JSON.parse(readFileSync(join(sdk, 'package.json'), 'utf8'));
for (const name of [
  ...Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  '@types/react',
  '@types/react-dom',
]) {
  symlinkSync(dirname(findPackageJSON(name, join(root, 'web/sdk/pack.ts'))), join(app, 'node_modules', name));
}

const demo = await startDemo();
after(() => demo.kill());
const port = await freePortPair();
const origin = `http://127.0.0.1:${port}`;
const owner = await demo.signIn();
const { embedKey } = await owner.patch('/agents/agt_stock', { allowedOrigins: [origin] });
const agent = { serviceUrl: demo.url, agentId: 'agt_stock', apiKey: embedKey };

test('nothing in it points into the checkout', () => {
  const files = globSync('**/*.{js,ts,json,md}', { cwd: sdk });
  assert(files.includes('README.md'));
  for (const file of files) {
    const text = readFileSync(join(sdk, file), 'utf8');
    assert(!text.includes(root) && !/from ['"]\.\.\/|build\/wasm/.test(text), file);
  }
});

test('an app type-checks against it', () => {
  assert.equal(run(join(root, 'node_modules/.bin/tsc')), '');
});

test('the React entry renders on a server, and is marked for the client', () => {
  const html = runModule(`
    import '@mcpstack/sdk';
    import { McpStackChat, useMcpStackChat } from '@mcpstack/sdk/react';
    import { createElement } from 'react';
    import { renderToString } from 'react-dom/server';
    const Phase = () => useMcpStackChat({ agentId: 'a' }).status.phase;
    const chat = createElement(McpStackChat, { agentId: 'a', apiKey: 'key', className: 'wide' });
    console.log(renderToString(chat) + renderToString(createElement(Phase)));`);
  assert.equal(html, '<mcpstack-chat class="wide"></mcpstack-chat>loading');
  assert.match(readFileSync(join(sdk, 'dist/react.js'), 'utf8'), /^['"]use client['"]/);
});

test('the core answers in Node', () => {
  const answer = runModule(`
    import { createChat } from '@mcpstack/sdk/core';
    const chat = createChat(${JSON.stringify({ ...agent, headers: { origin } })});
    await chat.send('List the products');
    console.log(chat.getSnapshot().entries.at(-1).text);
    chat.close();`);
  assert.match(answer, /SKU-1 · Desk lamp/);
});

test('a production build of the app', async (context) => {
  const config = { configFile: false, logLevel: 'error', root: app, preview: { host: '127.0.0.1', port } };
  await build(config);
  assert.equal(globSync('dist/**/*.wasm', { cwd: app }).length, 1);
  const server = await preview(config);
  const browser = await launchBrowser();
  context.after(() => Promise.all([browser.close(), server.close()]));

  for (const [name, scenario, extra] of [
    ['runs the component', tryComponent, {}],
    ['runs the hook', tryHook, { headless: 'yes' }],
  ]) {
    await context.test(name, async () => {
      const { page, errors } = await openPage(browser);
      await page.goto(`${origin}/?${new URLSearchParams({ ...agent, ...extra })}`);
      await scenario(page);
      assert.deepEqual(errors, []);
    });
  }
});
