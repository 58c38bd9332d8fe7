// Tests the home page and the docs, as a visitor uses them.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { accessibilityViolations, ask, button, heading, launchBrowser, openPage } from '../support/browser.ts';
import { startServer } from '../support/server.ts';

const server = await startServer();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.kill()]));

async function visit(t, path, options = {}) {
  const { page, errors } = await openPage(browser, options);
  page.on('request', (request) => request.url().startsWith(server.url) || errors.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(server.url + path);
  return page;
}

for (const [width, colorScheme] of [
  [1440, 'light'],
  [360, 'dark'],
]) {
  test(`pages are accessible and fit at ${width} pixels, ${colorScheme}`, async (t) => {
    const page = await visit(t, '/site', { viewport: { width, height: 800 }, colorScheme });
    for (const path of ['/site', '/docs', '/docs/support-widget', '/docs/missing']) {
      await page.goto(server.url + path);
      await button(page, 'Open chat').waitFor();
      assert.deepEqual(await accessibilityViolations(page), [], path);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, path);
    }
  });
}

test('search works from the keyboard', async (t) => {
  const page = await visit(t, '/docs');
  await page.keyboard.press('Control+k');
  await page.keyboard.type('xylophone');
  await page.getByText('Nothing matches “xylophone”.').waitFor();
  await page.getByRole('combobox').fill('supported revi');
  await page.getByRole('option', { name: /Supported revisions/, selected: true }).waitFor();
  assert.deepEqual(await accessibilityViolations(page), []);
  await page.keyboard.press('Enter');
  await page.waitForURL(`${server.url}/docs/mcp#supported-revisions`);
  await page.locator('.outline [aria-current]', { hasText: 'Supported revisions' }).waitFor();
});

test('code can be copied, and the theme lasts', async (t) => {
  const page = await visit(t, '/site', { permissions: ['clipboard-read', 'clipboard-write'] });
  await button(page, 'Copy').last().click();
  await button(page, 'Copied').waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), './run demo');

  await button(page, 'Switch between light and dark').click();
  await page.goto(`${server.url}/docs`);
  assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), 'dark');
});

test('a phone reaches every page through the menu, even without scripts', async (t) => {
  const page = await visit(t, '/docs', { viewport: { width: 390, height: 800 }, javaScriptEnabled: false });
  await button(page, 'Menu').click();
  await page.getByRole('navigation', { name: 'Docs' }).getByRole('link', { name: 'Gateways' }).click();
  await heading(page, 'Gateways and MCP clients').waitFor();
});

test('the widget answers, its citation opens the section, and it then knows that page', async (t) => {
  const page = await visit(t, '/site');
  await button(page, 'Ask a question').click();
  await ask(page, 'Which MCP revisions are supported?');
  const chat = page.locator('mcpstack-chat');
  await chat
    .getByRole('link', { name: /Supported revisions/ })
    .first()
    .click();
  await page.waitForURL(`${server.url}/docs/mcp#supported-revisions`);

  await page.locator('mcpstack-chat').evaluate((element) => element.send('Summarize this page'));
  await chat.getByRole('listitem').filter({ hasText: 'Protocol errors' }).waitFor();
});
