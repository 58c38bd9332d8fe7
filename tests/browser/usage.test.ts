// Tests months on the Usage page, and the exports of Usage and Monitoring.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { accessibilityViolations, field } from '../support/browser.ts';
import { readCsv } from '../support/csv.ts';
import { card, demoFor, radio } from './fixtures.ts';

const { open } = await demoFor();

async function exportFrom(page, title) {
  const click = card(page, title).getByRole('button', { name: 'Export CSV' }).click();
  const [download] = await Promise.all([page.waitForEvent('download'), click]);
  return { name: download.suggestedFilename(), rows: readCsv(readFileSync(await download.path(), 'utf8')) };
}

test('a month shows and exports what its budgets count, until a range is chosen', async (t) => {
  const month = new Date().toISOString().slice(0, 7);
  const page = await open(t, '/usage');
  await field(page, 'Month').selectOption(month);
  await card(page, 'By agent')
    .getByRole('row', { name: /^Ticket Triage .* \$45\.00$/ })
    .waitFor();
  assert.equal(await radio(page, '30d').isChecked(), false);
  assert.deepEqual(await accessibilityViolations(page), []);

  await page.reload();
  const { name, rows } = await exportFrom(page, 'By user');
  assert.equal(name, `usage-by-user-${month}.csv`);
  assert.deepEqual([rows[0].user, Number(rows[0].costUsd)], ['user_1042', 31]);

  await radio(page, '7d').check();
  assert.equal(new URL(page.url()).search, '?range=7d');
  await card(page, 'By server').waitFor();
});

test('Monitoring exports the requests of its filters, and the figures by server', async (t) => {
  const page = await open(t, '/monitoring?status=error');
  const requests = await exportFrom(page, 'Requests');
  assert.deepEqual(new Set(requests.rows.map(({ status }) => status)), new Set(['error']));
  const traffic = await exportFrom(page, 'By server');
  assert(traffic.rows.find(({ server }) => server === 'Inventory API').errors > 0);
});
