// Tests that JavaScript in a customer's page does not round an id or an amount.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { ask, button } from '../support/browser.ts';
import { signToken, startEmbedding } from '../support/embedding.ts';
import { listen } from '../support/loopback.ts';
import { specOf } from '../support/upstream.ts';
import { pageFor } from './fixtures.ts';

const { server, owner, model, api, key, create, newAgent } = await startEmbedding();
after(() => server.kill());

const id = '7312894561203948571';
const amount = '12345678901234567.89';
const schema = { type: 'object', properties: { label: { type: 'string' }, price: { type: 'number' } } };
const rename = {
  parameters: [{ name: 'id', in: 'path', required: true, schema: { type: 'integer' } }],
  requestBody: { content: { 'application/json': { schema } } },
};
const hosted = await create({
  spec: specOf({ 'list GET /bikes': {}, 'rename PUT /bikes/{id}': rename }, api.url),
  enable: ['rename'],
});
const agent = await newAgent(hosted.id, { list: 'read', rename: 'write' });
const site = await listen(async (_request, response) =>
  response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html>
    <mcpstack-chat open service-url="${server.url}" agent-id="${agent.id}" api-key="${agent.embedKey}"></mcpstack-chat>
    <script src="${server.url}/sdk/mcpstack.js"></script>
    <script>
      const chat = document.querySelector('mcpstack-chat');
      chat.auth = { mode: 'app-token', getToken: () => '${await signToken(key)}' };
      chat.frontendTools = {
        open_bike: { description: 'Opens a bike.', parameters: { id: { type: 'integer' }, size: { type: 'number' } },
          execute: ({ id, size }) => ({ next: BigInt(id) + 1n, size }) },
      };
    </script>`),
);
await owner.patch(agent.path, { allowedOrigins: [site.url] });

async function askFor(t, ...steps) {
  model.play(...steps, 'Finished.');
  const page = await pageFor(t);
  await page.goto(site.url);
  await ask(page, 'Go on');
  return page;
}

test('editing one field of a card leaves the digits of the others', async (t) => {
  const page = await askFor(t, [['rename', `{"id":${id},"label":"Red","price":${amount}}`]]);
  await button(page, 'Edit').click();
  await page.getByLabel('Label').fill('Blue');
  await button(page, 'Approve').click();
  await button(page, 'Retry').waitFor();
  const { url, body } = api.received.at(-1);
  assert.equal(`${url} ${body}`, `/bikes/${id} {"label":"Blue","price":${amount}}`);

  await page.locator('summary').first().click();
  await page.locator('pre').filter({ hasText: id }).first().waitFor();
});

test('a table shows a long number whole, and a frontend tool gets it as a string', async (t) => {
  api.routes['/bikes'] = (_request, response) =>
    response.end(`[{"id":${id},"price":${amount}},{"id":1234,"price":1234}]`);
  const page = await askFor(
    t,
    [['list']],
    [['renderPaginatedResourceList', { title: 'Bikes', from: 'r1' }]],
    [['open_bike', `{"id":${id},"size":54.5}`]],
  );
  await button(page, 'Retry').waitFor();
  assert.deepEqual(await page.getByRole('cell').allInnerTexts(), [id, amount, '1234', '1,234']);
  assert.equal(model.results().at(-1), '{"next":"7312894561203948572","size":54.5}');
});

test('a card whose write may have been made does not say that it failed', async (t) => {
  api.routes['/bikes/1'] = (_request, response) => response.writeHead(504).end();
  const page = await askFor(t, [['rename', { id: 1, label: 'Red' }]]);
  await button(page, 'Approve').click();
  await button(page, 'Retry').waitFor();
  assert.equal(await page.locator('[part~=approval] .badge').innerText(), 'Outcome unknown');
  assert.equal(await page.getByRole('img', { name: 'Failed' }).count(), 0);
});
