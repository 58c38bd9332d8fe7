// A tab stays in the organization that it shows, and someone who is removed from it has a way out.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import { accessibilityViolations, ask, button, field, heading, submitSignIn } from '../support/browser.ts';
import { password } from '../support/hosting.ts';
import { founderEmail, install } from '../support/installation.ts';
import { dialog, pageFor, signInAt } from './fixtures.ts';

const { server, founder, organizationId, join } = await install();
after(() => server.kill());
const other = await founder.post('/organizations', { name: 'Other' });

async function open(t, route, email = founderEmail) {
  const page = await pageFor(t);
  await signInAt(page, server, route, email, password);
  await button(page, 'Operator').waitFor();
  return page;
}

/** Does what another tab's account menu does, with the same cookie. */
async function switchElsewhere(page) {
  const response = await page.request.put(`${server.url}/api/v1/sessions/current/organization`, {
    headers: { 'X-MCPStack-Request': '1' },
    data: { organizationId: other.id },
  });
  assert.equal(response.status(), 200);
}

const listed = async (list, id) => (await founder.get(`/${list}?organizationId=${id}`)).items;

test('forms, reads and exports stay with the organization on screen after a switch in another tab', async (t) => {
  const page = await open(t, '/settings/members');
  await button(page, 'Invite').click();
  await field(page, 'Email').fill('new@example.test');
  await switchElsewhere(page);
  await button(page, 'Create invitation').click();
  await button(page, 'Done').click();
  await page.getByRole('cell', { name: 'new@example.test', exact: true }).waitFor();
  assert.equal((await listed('invitations', organizationId)).length, 1);
  assert.deepEqual(await listed('invitations', other.id), []);

  await page.goto(`${server.url}/settings`);
  assert.equal(await field(page, 'Organization name').inputValue(), 'First');
  const download = page.waitForEvent('download');
  await button(page, 'Export CSV').click();
  assert.match(await readFile(await (await download).path(), 'utf8'), /Invite new@example\.test/);
});

test("the operator's chat and its approval stay there too", async (t) => {
  const page = await open(t, '/agents');
  await ask(page, 'Create an agent called Before');
  await button(page, 'Approve').waitFor();
  await switchElsewhere(page);
  await button(page, 'Approve').click();
  await page.getByRole('main').getByText('Before', { exact: true }).waitFor();

  const ownAgents = async (id) => (await listed('agents', id)).filter(({ builtIn }) => !builtIn).length;
  assert.deepEqual([await ownAgents(organizationId), await ownAgents(other.id)], [1, 0]);
});

test("a request cannot name an organization that is not the caller's", async () => {
  const member = await join('al@example.test', 'viewer');
  const response = await fetch(`${server.url}/api/v1/me`, {
    method: 'PATCH',
    headers: { authorization: `Bearer ${member.token}`, 'X-MCPStack-Organization': other.id },
    body: JSON.stringify({ name: 'Al' }),
  });
  assert.deepEqual(await response.json(), {
    error: { code: 'not_found', message: 'You are not a member of this organization.' },
  });
});

test('a removed member writes nowhere, and is offered their other organization', async (t) => {
  const member = await join('bo@example.test', 'admin');
  await join(member.email, 'admin', other.id);
  const page = await open(t, '/gateways', member.email);
  await button(page, 'New Gateway').click();
  await field(page, 'Name').fill('Stray');
  await founder.delete(`/members/${member.id}`);
  await dialog(page).getByRole('button', { name: 'Create Gateway' }).click();
  await heading(page, 'You are not in this organization').waitFor();
  assert.deepEqual(await listed('gateways', other.id), []);

  await page.getByRole('button', { name: 'Switch to Other' }).click();
  await page.getByText('Other has 0 servers').waitFor();
});

test('a removed member without another organization can sign out, and someone else can sign in', async (t) => {
  const member = await join('cy@example.test', 'viewer');
  const outsider = await join('di@example.test', 'viewer', other.id);
  const page = await open(t, '/', member.email);
  await founder.delete(`/members/${member.id}`);
  await page.reload();
  await heading(page, 'You are not in any organization').waitFor();
  assert.deepEqual(await accessibilityViolations(page), []);

  await button(page, 'Sign out').click();
  await submitSignIn(page, outsider.email, password);
  await page.getByText('Other has 0 servers').waitFor();
});
