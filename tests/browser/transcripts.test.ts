// Tests what the Conversations page says of a write that has no result yet.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { approving } from '../faults/fixtures.ts';
import { startEmbedding } from '../support/embedding.ts';
import { ownerEmail, password } from '../support/hosting.ts';
import { dialog, pageFor, signInAt } from './fixtures.ts';

const { server, model, api, hostNotes, newAgent } = await startEmbedding();
after(() => server.kill());
const agent = await newAgent((await hostNotes()).id, { addNote: 'write' });

test('a write awaits approval, is in progress, and once a crash has cut it off its outcome is unknown', async (t) => {
  const visit = await agent.visitAs();
  model.play([['addNote', { text: 'Call back' }]], 'Hello.');
  const { interrupts } = await visit.say('Add a note');

  const page = await pageFor(t);
  await signInAt(page, server, '/conversations', ownerEmail, password);
  await page.getByRole('main').getByRole('button', { name: 'Add a note' }).click();
  const step = dialog(page).locator('details');
  const badges = async () => {
    await page.reload();
    await step.waitFor();
    return step.locator('.badge').allInnerTexts();
  };
  assert.deepEqual(await badges(), ['Awaits approval']);

  const { promise: arrived, resolve } = Promise.withResolvers();
  api.routes['/notes'] = resolve;
  await visit.post(approving(interrupts));
  await arrived;
  assert.deepEqual(await badges(), ['Approved', 'In progress']);
  await server.restart();
  assert.deepEqual(await badges(), ['Approved', 'Outcome unknown']);
  assert.match(await step.textContent(), /Call back.*Check before you repeat it/s);

  // Now the result is stored.
  await visit.stop();
  assert.deepEqual(await badges(), ['Approved', 'Outcome unknown']);
});

test('a retried answer is marked, with its rating', async (t) => {
  const visit = await agent.visitAs();
  model.play('It is Sydney.', 'It is Canberra.');
  await visit.say('The capital?');
  const messageId = visit.client.messages.at(-1).id;
  await visit.send('POST', `/threads/${visit.threadId}/feedback`, { messageId, rating: 'down' });
  await (await visit.post({ forwardedProps: { retry: true } })).text();

  const page = await pageFor(t);
  await signInAt(page, server, '/conversations?review=needed', ownerEmail, password);
  await page.getByRole('main').getByRole('button', { name: 'The capital?' }).click();
  const badgesOf = (text) => dialog(page).getByRole('listitem').filter({ hasText: text }).locator('.badge');
  await dialog(page).getByText('It is Canberra.').waitFor();
  assert.deepEqual(await badgesOf('Sydney').allInnerTexts(), ['Retried', 'Rated bad']);
  assert.deepEqual(await badgesOf('Canberra').allInnerTexts(), []);
});
