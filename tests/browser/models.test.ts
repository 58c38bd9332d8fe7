// Tests the Models page, and the places that lead to it or show what a model did.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accessibilityViolations, ask, button, field, heading } from '../support/browser.ts';
import { Conversation } from '../support/conversation.ts';
import { providerKey, startProvider } from '../support/provider.ts';
import { card, demoFor, dialog, operator, submitDialog } from './fixtures.ts';

const provider = await startProvider();
const { demo, owner, open } = await demoFor();
const good = 'openai-chat:good';

async function connect(t) {
  const { id } = await owner.post('/models', { model: good, address: provider.address, apiKey: providerKey });
  t.after(() => owner.send('DELETE', `/models/${id}`));
}

test("the demo's owner follows the hint, puts a mistake right, and the operator has a model", async (t) => {
  await demo.printed(/connect one at http\S+\/models/);
  const page = await open(t);
  await operator(page).getByRole('link', { name: 'Connect a model' }).click();
  await page.getByText('No language model yet').waitFor();
  await button(page, 'Connect a model').click();
  await field(page, 'Provider').selectOption('Any Chat Completions server');
  await field(page, 'Model name').fill('good');
  await field(page, 'API key').fill('sk-wrong');
  await field(page, 'Address').fill(provider.address);
  await field(page, 'Input price').fill('0.25');
  const outcome = dialog(page).getByRole('status');
  await button(page, 'Test').click();
  await outcome.getByText('needs both its input and its output').waitFor();
  await field(page, 'Output price').fill('2');
  await button(page, 'Test').click();
  await outcome.getByText('did not accept the API key').waitFor();
  assert.deepEqual(await accessibilityViolations(page), []);

  await field(page, 'API key').fill(providerKey);
  assert.equal(await outcome.textContent(), '');
  await button(page, 'Test').click();
  await outcome.getByText('It works.').waitFor();
  await submitDialog(page, 'Save model');
  const [saved] = (await owner.get('/models')).items;
  t.after(() => owner.delete(`/models/${saved.id}`));
  assert.deepEqual([saved.name, saved.isDefault, saved.price], [good, true, { input: 0.25, output: 2 }]);

  await operator(page).getByText('good', { exact: true }).waitFor();
  assert.equal(
    await operator(page)
      .getByText(/built-in planner/i)
      .count(),
    0,
  );
  await ask(page, 'Hello');
  await operator(page).getByText('Hello from good.').first().waitFor();
});

test('a saved model is tested, edited without its key, made the default and removed', async (t) => {
  await connect(t);
  await owner.post('/agents', { name: '<b>Chooser</b>', model: good });
  const page = await open(t, '/models');
  await button(page, `Test ${good}`).click();
  await page.getByText('It works.').waitFor();
  assert.deepEqual(await accessibilityViolations(page), []);

  await button(page, `Edit ${good}`).click();
  assert.equal(await field(page, 'API key').inputValue(), '');
  await field(page, 'Address').fill(provider.url);
  await button(page, 'Save model').click();
  await dialog(page).getByRole('alert').getByText('Paste it again').waitFor();
  await field(page, 'Address').fill(provider.address);
  await page.getByText('Context size and more').click();
  await field(page, 'Context tokens').fill('16384');
  await field(page, 'Request members').fill('{"seed": 5}');
  await submitDialog(page, 'Save model');
  const [{ contextTokens, request, hasKey }] = (await owner.get('/models')).items;
  assert.deepEqual([contextTokens, request, hasKey], [16_384, { seed: 5 }, true]);

  await field(page, 'Default').selectOption(good);
  await button(page, 'Save default').click();
  await page.getByRole('list', { name: 'Models' }).getByText('Default').waitFor();

  await button(page, `Remove ${good}`).click();
  await dialog(page).getByText('another model: <b>Chooser</b>.').waitFor();
  await submitDialog(page, 'Remove model');
  await page.getByText('No language model yet').waitFor();
});

test('a developer is told whom to ask, and chooses a model and a step limit for an agent', async (t) => {
  await connect(t);
  const page = await open(t, '/models', 'developer@acme.test');
  await page.getByText('You do not have permission').waitFor();
  assert.equal(await page.getByRole('link', { name: 'Connect a model' }).count(), 0);

  await page.goto(`${demo.url}/agents/agt_stock/config`);
  await page.getByText("The installation's administrator connects language models.").waitFor();
  await field(page, 'Model').selectOption(good);
  await field(page, 'Step limit').fill('25');
  await button(page, 'Save instructions').click();
  await page.getByText('The changes are saved.').waitFor();
  const { model, maxSteps } = await owner.get('/agents/agt_stock');
  assert.deepEqual([model, maxSteps], [good, 25]);
});

test('usage shows the share read from the cache, and a transcript the files of a message', async (t) => {
  await connect(t);
  const { id: agentId } = await owner.post('/agents', { name: 'Reader', model: good });
  const file = (type, mimeType, metadata?) => ({
    type,
    source: { type: 'data', value: 'aGk=', mimeType },
    metadata,
  });
  await new Conversation(demo.url, owner.token, { agentId, tools: [] }).say([
    { type: 'text', text: 'Read these' },
    file('document', 'application/pdf', { filename: '<i>invoice</i>.pdf' }),
    file('image', 'image/png'),
  ]);

  const page = await open(t, `/agents/${agentId}/usage`);
  await card(page, 'Model usage').getByText('Input from cache75%').waitFor();
  await page.getByRole('link', { name: 'Usage' }).first().click();
  await heading(page, 'Usage').waitFor();
  await card(page, 'By agent')
    .getByRole('row', { name: /Reader.*75%/ })
    .waitFor();

  await page.goto(`${demo.url}/agents/${agentId}/conversations`);
  await page.getByRole('main').getByText('Read these').click();
  const files = page.getByRole('list', { name: 'Attached files' });
  await files.waitFor();
  assert.deepEqual(await files.getByRole('listitem').allInnerTexts(), [
    '<i>invoice</i>.pdf application/pdf',
    'A file without a name image/png',
  ]);
  assert.deepEqual(await accessibilityViolations(page), []);
});

test('the page says that --model wins, and offers no change to its model', async (t) => {
  const env = { OPENAI_BASE_URL: provider.address, OPENAI_API_KEY: providerKey };
  await demo.restart({ flags: ['--model', good], env });
  const page = await open(t, '/models');
  await card(page, 'Default model').getByText(`started with --model ${good}, which wins`).waitFor();
  const row = page.getByRole('listitem').filter({ hasText: 'Set by flags' });
  assert.deepEqual(await row.getByRole('button').allInnerTexts(), ['Test']);
  assert.deepEqual(await accessibilityViolations(page), []);
});
