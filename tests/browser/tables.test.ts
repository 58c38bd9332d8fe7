// Tests that a table shows all of its values at every width.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { demoFor, operator } from './fixtures.ts';

const { demo, open } = await demoFor();

const routes = [
  '/mcp-servers',
  '/mcp-servers/srv_helpdesk/activity',
  '/gateways',
  '/gateways/gw_production',
  '/agents',
  '/monitoring',
  '/usage',
  '/conversations',
  '/deployments',
  '/auth-config',
  '/settings',
  '/settings/members',
  '/settings/billing',
];

/** Reports for each table whether it fits, and the labels of the values that it shows in any place. */
async function tablesAt(page, width) {
  await page.setViewportSize({ width, height: 900 });
  // At a phone's width, the operator's panel hides the page until it has closed.
  await page.waitForFunction(() =>
    [...document.querySelectorAll('main table')].every(
      (table) => table.checkVisibility() && table.offsetWidth <= table.parentElement.offsetWidth,
    ),
  );
  return page.locator('main table').evaluateAll((tables) =>
    tables.map((table) => {
      const labels = [...table.querySelectorAll('th, dt')].filter((label) => label.checkVisibility());
      return [table.ariaLabel, [...new Set(labels.map((label) => label.textContent))].sort()];
    }),
  );
}

test('every table fits and keeps all its columns, beside the operator at 1280 px and on a phone', async (t) => {
  const page = await open(t);
  for (const route of routes) {
    await page.goto(demo.url + route);
    await page.locator('main table').first().waitFor();
    await page.waitForFunction(() => !document.querySelector('main .skeleton'));
    const wide = await tablesAt(page, 1920);
    assert.deepEqual(await tablesAt(page, 1280), wide, route);
    assert.deepEqual(await tablesAt(page, 390), wide, route);
  }
});

test('beside the operator at 1280 px, a request log has its columns', async (t) => {
  const page = await open(t, '/gateways/gw_production');
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.reload();
  await operator(page).waitFor();
  const requests = page.getByRole('table', { name: 'Requests' });
  await requests.waitFor();
  const headings = await requests.getByRole('columnheader').allInnerTexts();
  assert.deepEqual(headings, ['Tool', 'Server, caller', 'Status', 'HTTP', 'Duration']);
});
