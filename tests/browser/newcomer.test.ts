import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ask, button, heading } from '../support/browser.ts';
import { connectMcp } from '../support/server.ts';
import { card, demoFor, operator, pageFor, startLibrary } from './fixtures.ts';

const library = await startLibrary();
const { demo, owner } = await demoFor({ flags: library.flags });

test('a newcomer goes from one click to a live MCP server, and sees its first call', async (t) => {
  const page = await pageFor(t);
  await page.goto(demo.url);
  await page.getByRole('button', { name: /^Owner at Acme/ }).click();
  await heading(page, 'Home').waitFor();

  await button(page, 'Are any servers unhealthy?').click();
  await operator(page).getByText('Inventory API').filter({ visible: true }).first().waitFor();

  const serverList = page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'MCP servers' });
  await serverList.click();
  await ask(page, `Create a server called Books from ${library.specUrl}`);
  await button(page, 'Approve').waitFor();
  assert.deepEqual((await owner.get('/servers?search=Books')).items, []);

  await button(page, 'Approve').click();
  const main = page.getByRole('main');
  await main.getByText('Books', { exact: true }).waitFor();
  await button(page, 'Stop').waitFor({ state: 'hidden' });
  await serverList.click();
  await main.getByRole('link', { name: 'Books' }).click();

  await main.getByRole('link', { name: 'Connect' }).click();
  const hostedUrl = await card(page, 'Hosted URL').locator('pre').innerText();
  await main.getByRole('link', { name: 'Activity' }).click();
  await main.getByText('No requests match').waitFor();

  const books = await connectMcp(hostedUrl, owner.token);
  t.after(() => books.client.close());
  assert.match(JSON.stringify(await books.call('getBook', { bookId: 7 })), /\/books\/7/);
  await main.getByRole('row', { name: /getBook.*Success/ }).waitFor();
});
