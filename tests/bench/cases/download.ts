// Chromium opens each chat, and every file that it fetches is packed with Brotli at its highest quality.
import { join } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { build } from 'vite';
import { ask, launchBrowser, messageBox, openPage } from '../../support/browser.ts';
import { startDemo } from '../../support/server.ts';
import { openHostPage } from '../support/host-page.ts';
import { disposable, peersFolder } from '../support/programs.ts';
import { compare, note } from '../support/report.ts';

const packedKB = (files: (string | Buffer)[]) =>
  files.reduce((sum, file) => sum + brotliCompressSync(file).length, 0) / 1000;

async function bundleAssistantUi() {
  const { output } = await build({
    root: peersFolder,
    configFile: false,
    logLevel: 'error',
    oxc: { jsx: { importSource: 'react' } },
    build: { write: false, rolldownOptions: { input: join(peersFolder, 'assistant-ui.jsx') } },
  });
  return output.find((file) => file.isEntry).code;
}

export default async function () {
  await using demo = disposable(await startDemo());
  await using browser = await launchBrowser();

  const { page } = await openPage(browser);
  const fetched: Promise<Buffer>[] = [];
  page.on('response', (response) => {
    if (response.url().startsWith(`${demo.url}/sdk/`)) fetched.push(response.body());
  });
  await openHostPage(page, demo, 'agent-id="agt_support"');
  note('Download before the chat is opened', packedKB(await Promise.all(fetched)), 'kB');
  await page.evaluate(() => document.querySelector('mcpstack-chat').setAttribute('open', ''));
  await ask(page, 'What is a Gateway?');
  await page.getByRole('log').getByRole('link').first().waitFor();

  const script = await bundleAssistantUi();
  const peer = await openPage(browser);
  await peer.page.route(demo.url, (route) => route.fulfill({ contentType: 'text/html', body: '<body></body>' }));
  await peer.page.goto(demo.url);
  await peer.page.addScriptTag({ type: 'module', content: script });
  await messageBox(peer.page).waitFor();

  const sizes = { 'MCP Stack': packedKB(await Promise.all(fetched)), 'assistant-ui': packedKB([script]) };
  compare('Download up to the first answer, Brotli', sizes, 'kB', 3);
}
