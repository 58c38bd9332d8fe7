import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, field } from '../support/browser.ts';
import { demoPassword } from '../support/server.ts';
import { demoFor, dialog, pageFor, signInAt, submitDialog } from './fixtures.ts';

const { demo } = await demoFor();

test('an owner erases a user, after a mistyped name', async (t) => {
  const page = await pageFor(t);
  await signInAt(page, demo, '/conversations', 'owner@acme.test', demoPassword);
  const rows = page.getByRole('row', { name: 'user_1042' });
  await rows.first().waitFor();

  await button(page, 'Erase a user').click();
  await field(page, 'User').fill('user_104');
  await button(page, 'Erase for good').click();
  await dialog(page).getByText('Nothing is stored').waitFor();
  await field(page, 'User').fill(' user_1042 ');
  await submitDialog(page, 'Erase for good');
  await page.getByText(/The user is erased, with \d+ conversations/).waitFor();
  assert.equal(await rows.count(), 0);
  await page.getByRole('row', { name: 'user_2210' }).first().waitFor();
});

test('with an agent chosen, a namesake in another app stays', async (t) => {
  const page = await pageFor(t);
  await signInAt(page, demo, '/conversations', 'owner@acme.test', demoPassword);
  const rowsWith = (agent) => page.getByRole('row', { name: 'user_2210' }).filter({ hasText: agent });
  await rowsWith('Stock Checker').first().waitFor();

  await button(page, 'Erase a user').click();
  await field(page, 'User').fill('user_2210');
  await dialog(page).getByLabel('Agent').selectOption('Stock Checker');
  await submitDialog(page, 'Erase for good');
  await rowsWith('Stock Checker').first().waitFor({ state: 'detached' });
  await rowsWith('Ticket Triage').first().waitFor();
});

test('a developer is not offered it', async (t) => {
  const page = await pageFor(t);
  await signInAt(page, demo, '/conversations', 'developer@acme.test', demoPassword);
  await page.getByRole('row', { name: 'user_2210' }).first().waitFor();
  assert.equal(await button(page, 'Erase a user').count(), 0);
});
