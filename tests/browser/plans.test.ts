// A change that others depend on shows its plan first, and a dialog tells the truth about its action.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, field, heading } from '../support/browser.ts';
import { card, demoFor, dialog, submitDialog } from './fixtures.ts';

const { demo, owner, open } = await demoFor();
const helpdesk = () => owner.get('/servers/srv_helpdesk');
const [grant] = (await owner.get('/gateways/gw_production/grants?status=active')).items;
const everyone = ['Ticket Triage', 'Production Gateway', grant.name, grant.user];

async function assertNames(locator, names) {
  await locator.getByText(names[0]).first().waitFor();
  const text = await locator.innerText();
  for (const name of names) assert(text.includes(name), `${name} is not in: ${text}`);
}

test("a server's page lists who uses it", async (t) => {
  const page = await open(t, '/mcp-servers/srv_helpdesk');
  await assertNames(card(page, 'Used by'), everyone);
  await card(page, 'Used by').getByRole('link', { name: 'Ticket Triage' }).click();
  await heading(page, 'Ticket Triage').waitFor();
});

test('disabling a tool shows who loses it', async (t) => {
  const isEnabled = async () => (await helpdesk()).tools.find(({ name }) => name === 'addTicketNote').enabled;
  const page = await open(t, '/mcp-servers/srv_helpdesk/tools');
  await page.getByRole('switch', { name: 'addTicketNote' }).click();
  await assertNames(dialog(page), everyone);
  assert.equal(await isEnabled(), true);
  await submitDialog(page, 'Disable');
  assert.equal(await isEnabled(), false);
});

test('a new base URL shows the confirmed reads that it ends, and Cancel keeps what was typed', async (t) => {
  const { baseUrl } = await helpdesk();
  const moved = `${demo.samplesUrl}/v2`;
  const page = await open(t, '/mcp-servers/srv_helpdesk/config');
  await field(page, 'Base URL').fill(moved);
  await button(page, 'Save changes').click();
  await assertNames(dialog(page), [...everyone, 'loses its confirmed reads of', 'listTickets']);
  await submitDialog(page, 'Cancel');
  assert.equal((await helpdesk()).baseUrl, baseUrl);
  assert.equal(await page.getByRole('main').getByRole('alert').count(), 0);

  await button(page, 'Save changes').click();
  await submitDialog(page, 'Change address');
  assert.equal((await helpdesk()).baseUrl, moved);
});

test('moving a server to another Gateway shows the grants that lose it', async (t) => {
  const page = await open(t, '/gateways/gw_partner');
  await button(page, 'Attach server to Partner Gateway').click();
  await field(page, 'Server').selectOption('srv_inventory');
  await button(page, 'Attach').click();
  await assertNames(dialog(page), [grant.name, 'Production Gateway no longer offers']);
  await page.keyboard.press('Escape');
  await button(page, 'Move server').waitFor({ state: 'detached' });
  await button(page, 'Attach').click();
  await submitDialog(page, 'Move server');
  assert.equal((await owner.get('/servers/srv_inventory')).gatewayId, 'gw_partner');
});

test('a plan that has changed since it was shown is shown again instead of applied', async (t) => {
  const page = await open(t, '/mcp-servers/srv_helpdesk/config');
  await button(page, 'Delete server').click();
  await assertNames(dialog(page), everyone);
  await owner.post('/agents', { name: 'Latecomer', serverIds: ['srv_helpdesk'] });
  await button(page, 'Delete for good').click();
  await assertNames(dialog(page), ['The plan has changed', 'Latecomer']);
  await helpdesk();

  await submitDialog(page, 'Delete for good');
  await assert.rejects(helpdesk(), /not_found/);
});

test('a dialog cannot be dismissed while its action is under way', async (t) => {
  const page = await open(t, '/api-keys');
  const sent = Promise.withResolvers();
  await page.route('**/api/v1/api-keys', (route) => sent.resolve(route), { times: 1 });
  await button(page, 'New API key').click();
  await field(page, 'Name').fill('Slow');
  await button(page, 'Create key').click();
  const request = await sent.promise;

  assert.equal(await button(page, 'Cancel').isDisabled(), true);
  assert.equal(await button(page, 'Close').isDisabled(), true);
  for (let count = 0; count < 3; count++) await page.keyboard.press('Escape');
  await page.mouse.click(5, 5);
  await request.continue();
  await dialog(page).getByText('mcpstack_sk').waitFor();
  await page.keyboard.press('Escape');
  await dialog(page).waitFor({ state: 'detached' });
});
