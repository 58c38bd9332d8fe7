// Follows the first steps of docs/embedding.md, with its own command and its own page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { ask, button, field, launchBrowser, openPage } from '../support/browser.ts';
import { as, mcpstack } from '../support/command.ts';
import { listen, startDemo } from '../support/server.ts';

const guide = readFileSync(`${import.meta.dirname}/../../docs/embedding.md`, 'utf8');

test("the guide's page drafts a reply", async (context) => {
  let html = '';
  const site = await listen((_request, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(html),
  );
  const server = await startDemo();
  const browser = await launchBrowser();
  context.after(() => Promise.all([browser.close(), server.kill(), site.close()]));

  const command = guide.match(/mcpstack (agents create .*)/)[1].replace('http://localhost:5173', site.url);
  const { stdout } = await mcpstack(command.split(' '), { env: as(await server.signIn()) });
  html = guide
    .match(/```html\n(.*?)```/s)[1]
    .replaceAll('http://127.0.0.1:8700', server.url)
    .replace('AGENT_ID', stdout.match(/agt_\w+/)[0])
    .replace('EMBED_KEY', stdout.match(/mcpstack_pk_\S+/)[0]);

  const { page, errors } = await openPage(browser);
  await page.goto(site.url);
  await button(page, 'Open chat').click();
  await ask(page, guide.match(/type \*\*(.*?)\*\*/)[1]);
  await page.getByText('Nothing is saved yet').first().waitFor();
  assert.equal(await field(page, 'Reply').inputValue(), 'thanks for waiting');
  assert.deepEqual(errors, []);
});
