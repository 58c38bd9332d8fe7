import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accessibilityViolations, ask, button, heading } from '../support/browser.ts';
import { startScriptedModel } from '../support/model.ts';
import { demoFor, operator } from './fixtures.ts';

const model = await startScriptedModel();
const { demo, owner, open } = await demoFor(model.options);
const serverId = 'srv_helpdesk';
const storedName = async () => (await owner.get(`/servers/${serverId}`)).name;

/** Returns a page on which a rename of "Before" to "After" waits for approval. */
async function proposeRename(t, ...laterSteps) {
  await owner.patch(`/servers/${serverId}`, { name: 'Before' });
  model.play([['mcpstackUpdateMcpServer', { serverId, name: 'After' }]], ...laterSteps);
  const page = await open(t, `/mcp-servers/${serverId}`);
  await ask(page, 'Rename it');
  await button(page, 'Approve').waitFor();
  return page;
}

test('a pending approval survives a reload and a crash, and the page follows the write', async (t) => {
  const page = await proposeRename(t, [['refreshDashboardView']], 'Renamed.');
  await demo.restart();
  await page.reload();
  await heading(page, 'Before').waitFor();
  await button(page, 'Approve').waitFor();
  assert.equal(await operator(page).locator('del').textContent(), 'Before: Before');
  assert.equal(await operator(page).locator('ins').textContent(), 'After: After');
  assert.match(
    await operator(page)
      .getByText(/^Expires/)
      .innerText(),
    /^Expires \d\d:\d\d$/,
  );

  await button(page, 'Approve').click();
  await operator(page).getByText('Renamed.', { exact: true }).first().waitFor();
  assert.equal(await page.getByRole('heading', { level: 1 }).innerText(), 'After');
  assert.equal(await storedName(), 'After');
});

test('a receipt outlasts a reload, and Undo takes the write back', async (t) => {
  const page = await proposeRename(t, 'Renamed.');
  await button(page, 'Approve').click();
  await heading(page, 'After').waitFor();
  await button(page, 'Retry').waitFor();
  await page.reload();
  await operator(page)
    .getByText(/Audit entry \w+/)
    .waitFor();
  assert.deepEqual(await operator(page).locator('del, ins').allTextContents(), ['Before: Before', 'After: After']);

  await button(page, 'Undo').click();
  await heading(page, 'Before').waitFor();
  await page.reload();
  await operator(page).getByText('Undone', { exact: true }).waitFor();
  assert.equal(await button(page, 'Undo').count(), 0);
});

test('Undo is refused once someone else has changed the target', async (t) => {
  const page = await proposeRename(t, 'Renamed.');
  await button(page, 'Approve').click();
  await heading(page, 'After').waitFor();
  await owner.patch(`/servers/${serverId}`, { name: 'Theirs' });
  await button(page, 'Undo').click();
  await operator(page).getByRole('alert').getByText('Not undone', { exact: true }).waitFor();
  assert.equal(await storedName(), 'Theirs');
});

test('an edit can empty a text', async (t) => {
  await owner.patch(`/servers/${serverId}`, { description: 'Old words' });
  model.play([['mcpstackUpdateMcpServer', { serverId, description: 'New words' }]], 'Changed.');
  const page = await open(t);
  await ask(page, 'Describe it');
  await button(page, 'Edit').click();
  await operator(page).getByLabel('Description', { exact: true }).fill('');
  await button(page, 'Approve').click();
  await button(page, 'Undo').waitFor();
  assert.deepEqual(await operator(page).locator('del, ins').allTextContents(), ['Before: Old words']);
  assert.equal((await owner.get(`/servers/${serverId}`)).description, '');
});

test('edited arguments are the ones that are written', async (t) => {
  const page = await proposeRename(t, 'Renamed.');
  await button(page, 'Edit').click();
  await operator(page).getByLabel('Name', { exact: true }).fill('Edited');
  assert.deepEqual(await accessibilityViolations(page), []);
  await button(page, 'Approve').click();
  await operator(page).getByText('Renamed.', { exact: true }).first().waitFor();
  assert.equal(await storedName(), 'Edited');
});

test('declining writes nothing, and tells the model why', async (t) => {
  const page = await proposeRename(t, 'Left as it was.');
  await page.getByLabel('Reason for declining').fill('Clients know that name');
  await button(page, 'Decline').click();
  await operator(page).getByText('Left as it was.').first().waitFor();
  assert.match(model.results()[0], /Clients know that name/);
  assert.equal(await storedName(), 'Before');
});

test('a new message declines what is pending, and is answered', async (t) => {
  const page = await proposeRename(t, 'It is healthy.');
  await ask(page, 'Never mind. How is it doing?');
  await operator(page).getByText('It is healthy.').first().waitFor();
  await operator(page).getByText('Declined', { exact: true }).waitFor();
  assert.equal(await button(page, 'Approve').count(), 0);
  assert.match(model.requests.at(-1).messages.at(-1).content, /How is it doing\?/);
  assert.equal(await storedName(), 'Before');
});

test('a second tab that answers a card too late shows what really came of it', async (t) => {
  for (const answer of ['Approve', 'Decline']) {
    const page = await proposeRename(t, 'Renamed.');
    const [copy] = await Promise.all([
      page.waitForEvent('popup'),
      page.evaluate(() => void window.open(location.href)),
    ]);
    await button(copy, 'Approve').waitFor();
    await button(page, 'Approve').click();
    await button(page, 'Retry').waitFor();

    await button(copy, answer).click();
    await operator(copy).getByText('Renamed.', { exact: true }).first().waitFor();
    assert.equal(await operator(copy).locator('[part~=approval] .badge').innerText(), 'Approved');
    await heading(copy, 'After').waitFor();
  }
});
