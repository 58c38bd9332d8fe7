// A form explains an error in its own words and units, and lets an optional setting be emptied.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { button, field } from '../support/browser.ts';
import { listen } from '../support/server.ts';
import { demoFor, radio } from './fixtures.ts';

const errorPage = `<!DOCTYPE html><html><head><style>h1 { color: red }</style></head>
  <body><!-- a > b --><h1>502 Bad&nbsp;Gateway</h1><hr><center>nginx</center></body></html>`;
const proxy = await listen(({ url }, response) => {
  response.writeHead(502, { 'content-type': 'text/html' });
  response.end(url === '/fragment' ? '<h1>No &quot;route&quot;</h1>' : errorPage);
});
after(() => proxy.close());
const { owner, open } = await demoFor({ flags: ['--allow-upstream', proxy.host] });

async function errorAfter(page, submitLabel) {
  await button(page, submitLabel).click();
  return page.getByRole('main').getByRole('alert').innerText();
}

const refusals = [
  ['/mcp-servers/srv_helpdesk/config', 'Timeout in seconds', '301', 'Save changes', 'must be at most 300.'],
  ['/mcp-servers/srv_helpdesk/config', 'Timeout in seconds', '0.05', 'Save changes', 'must be at least 0.1.'],
  [
    '/mcp-servers/srv_helpdesk/config',
    'Name',
    'x'.repeat(101),
    'Save changes',
    'must have at most 100 characters.',
  ],
  ['/agents/agt_triage/config', 'Whole agent', '2000000', 'Save budgets', 'must be at most 1,000,000.'],
];
for (const [route, label, value, submitLabel, problem] of refusals) {
  test(`${label} ${problem}`, async (t) => {
    const page = await open(t, route);
    await field(page, label).fill(value);
    assert.equal(await errorAfter(page, submitLabel), `“${label}” ${problem}`);
    assert.equal(await field(page, label).and(page.locator('[aria-invalid=true]:focus')).count(), 1);
  });
}

test('an address and a part of a credential are named by their labels', async (t) => {
  const page = await open(t, '/mcp-servers/new/generate');
  await field(page, 'Name').fill('Books');
  await field(page, 'Spec URL').fill('ftp://example.test/spec');
  assert.match(await errorAfter(page, 'Create server'), /^“Spec URL”: The address must start with http/);

  await page.goto(new URL('/mcp-servers/srv_helpdesk/config', page.url()).href);
  await radio(page, 'Header').check();
  await field(page, 'Header name').fill('No spaces');
  await field(page, 'Header value').fill('value');
  assert.match(await errorAfter(page, 'Replace credential'), /needs a “Header name” such as/);
});

test("a model's settings are named by their labels, also where they were folded away", async (t) => {
  const page = await open(t, '/models');
  await button(page, 'Connect a model').click();
  await field(page, 'Model name').fill('any');
  await field(page, 'API key').fill('key');
  await page.getByText('Context size and more').click();
  await field(page, 'Context tokens').fill('4000');
  await field(page, 'Output tokens for a step').fill('3000');
  await page.getByText('Context size and more').click();
  assert.match(
    await errorAfter(page, 'Save model'),
    /“Output tokens for a step” may be at most half of “Context tokens”/,
  );
  assert.equal(await field(page, 'Context tokens').isVisible(), true);
});

test("an upstream's error page is shown as its words", async (t) => {
  const page = await open(t, '/mcp-servers/new/connect');
  await field(page, 'Name').fill('Behind a proxy');
  await field(page, 'MCP URL').fill(`${proxy.url}/mcp`);
  assert.match(await errorAfter(page, 'Create server'), /answered 502: 502 Bad Gateway nginx$/);

  const fragment = owner.post('/servers', { name: 'Fragment', mcpUrl: `${proxy.url}/fragment` });
  await assert.rejects(fragment, /answered 502: No "route"$/);
});

test('the error page of a proxy in front of the dashboard is not shown', async (t) => {
  const page = await open(t, '/settings/account');
  await page.route('**/api/v1/me', (route) =>
    route.request().method() === 'PATCH' ? route.fulfill({ status: 502, body: errorPage }) : route.continue(),
  );
  assert.match(await errorAfter(page, 'Save name'), /^The server did not answer \(HTTP 502\)\.[^<]*$/);
});

test('a spec URL and a description are removed by emptying them', async (t) => {
  const page = await open(t, '/mcp-servers/srv_payments/config');
  await field(page, 'Spec URL').fill('');
  await field(page, 'Description').fill('');
  await button(page, 'Save changes').click();
  await page.getByText('The changes are saved.').waitFor();
  const { openApiUrl, description } = await owner.get('/servers/srv_payments');
  assert.deepEqual([openApiUrl, description], [undefined, '']);
  assert.equal(await field(page, 'Spec URL').inputValue(), '');
});
