// Tests the client operations and the life of a run. requestApproval is in approvals.test.ts.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { accessibilityViolations, ask, button, heading, messageBox } from '../support/browser.ts';
import { startScriptedModel } from '../support/model.ts';
import { demoFor, operator } from './fixtures.ts';

const model = await startScriptedModel();
const { demo, owner, open } = await demoFor(model.options);
const said = (page, text) => operator(page).getByText(text).first().waitFor();

async function converse(t, route, ...steps) {
  model.play(...steps);
  const page = await open(t, route);
  await ask(page, 'Go ahead');
  return page;
}

/** Scripts an answer that stops half-way until `finish` is called. */
function slowAnswer() {
  const { promise, resolve } = Promise.withResolvers();
  async function* step() {
    yield 'The first half, ';
    await promise;
    yield 'and the second.';
  }
  return { step, finish: resolve };
}

test('getDashboardContext describes the page that navigateDashboard has just opened', async (t) => {
  const route = '/mcp-servers/srv_inventory/activity?status=error&range=7d';
  const page = await converse(t, '/', [['navigateDashboard', { route }], ['getDashboardContext']], 'Arrived.');
  await said(page, 'Arrived.');
  await heading(page, 'Inventory API').waitFor();
  assert.equal(page.url(), demo.url + route);

  const { permissionHints, now, ...context } = JSON.parse(model.results()[1].split('\n')[0]);
  assert.deepEqual(context, {
    route,
    pageKind: 'mcp_server',
    tab: 'activity',
    serverId: 'srv_inventory',
    status: 'error',
    range: '7d',
    organizationId: 'org_acme',
  });
  assert.equal(permissionHints.manageServers, true);
  assert.ok(Date.parse(now));
});

test('navigateDashboard opens nothing outside the route table', async (t) => {
  const page = await converse(t, '/agents', [['navigateDashboard', { route: '/sign-in' }]], 'Stayed.');
  await said(page, 'Stayed.');
  assert.match(model.results()[0], /invalid_argument/);
  assert.equal(page.url(), `${demo.url}/agents`);
});

test('refreshDashboardView brings new data into the elements that are on screen', async (t) => {
  const page = await converse(t, '/mcp-servers/srv_weather', 'Ready.', [['refreshDashboardView']], 'Refreshed.');
  await said(page, 'Ready.');
  const title = await heading(page, 'Weather Feed').elementHandle();
  await owner.patch('/servers/srv_weather', { name: 'Forecasts' });
  await ask(page, 'Refresh');
  await said(page, 'Refreshed.');
  assert.equal(await title.textContent(), 'Forecasts');
});

test('an insight, a chart and a table are drawn, and the table pages without the model', async (t) => {
  const insight = { title: 'Verdict', summary: '<b>Fine</b>', links: [{ label: 'All agents', route: '/agents' }] };
  const chart = { title: 'Tools', kind: 'bar', from: 'mcpstackListMcpServers', x: 'name', y: ['toolCount'] };
  const calls = [
    ['renderOperationsInsight', insight],
    ['renderOperationsChart', chart],
    ['renderPaginatedResourceList', { title: 'Latest calls' }],
  ];
  const page = await converse(
    t,
    '/mcp-servers/srv_helpdesk/activity',
    [['mcpstackListMcpServers']],
    calls,
    'Drawn.',
  );
  await said(page, 'Drawn.');
  await operator(page).getByRole('group', { name: 'Verdict' }).getByText('<b>Fine</b>').waitFor();
  await operator(page)
    .getByRole('img', { name: /^Tools\. .*: between \d+ and \d+\.$/ })
    .waitFor();

  const rows = operator(page).getByRole('table', { name: 'Latest calls' }).locator('tbody tr');
  await rows.first().waitFor();
  const firstPage = await rows.count();
  await button(page, 'Load more').click();
  await rows.nth(firstPage).waitFor();
  assert.equal(model.requests.length, 3);
  assert.deepEqual(await accessibilityViolations(page), []);

  await operator(page).getByRole('link', { name: 'All agents' }).click();
  await heading(page, 'Agents').waitFor();
});

async function exportedRows(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').click()]);
  return (await readFile(await download.path(), 'utf8')).trimEnd().split('\r\n').slice(1);
}

test('Export CSV saves every row of the filter, and nothing while a page fails to load', async (t) => {
  const { items, nextCursor } = await owner.get(
    '/servers/srv_payments/logs?tool=listInvoices&range=30d&limit=1000',
  );
  assert(items.length > 225 && !nextCursor);
  const route = '/mcp-servers/srv_payments/activity?tool=listInvoices&range=30d';
  const page = await converse(t, route, [['renderPaginatedResourceList', { title: 'Calls' }]], 'Drawn.');
  await said(page, 'Drawn.');
  const downloads = [];
  page.on('download', (download) => downloads.push(download));

  await page.context().setOffline(true);
  await button(page, 'Export CSV').click();
  await operator(page).getByRole('button', { name: 'Try again' }).waitFor();
  await page.context().setOffline(false);
  const times = (await exportedRows(page)).map((row) => row.split('"')[1]);
  assert.deepEqual(
    times,
    items.map(({ at }) => at),
  );
  assert.equal(downloads.length, 1);
  assert.equal(await operator(page).locator('tbody tr').count(), items.length);
});

test('a model that thinks for long says so, also after a reload, and its reasoning stays unseen', async (t) => {
  const { promise: thought, resolve } = Promise.withResolvers();
  const page = await converse(t, '/', async function* () {
    yield { reasoning_content: 'A private thought.' };
    await thought;
    yield 'My answer.';
  });
  const tail = operator(page).locator('.tail');
  await tail.getByText('Thinking…').waitFor();

  await page.clock.install();
  await page.reload();
  await tail.getByText('Thinking…').waitFor();
  await page.clock.fastForward(15_000);
  await tail.getByText('Still waiting for the model.').waitFor();

  resolve();
  await said(page, 'My answer.');
  await tail.waitFor({ state: 'hidden' });
  assert.equal(await page.getByRole('log').textContent(), 'Go aheadMy answer.');
});

test('Stop keeps the text so far, and the thread goes on', async (t) => {
  const { step, finish } = slowAnswer();
  const page = await converse(t, '/', step, 'Here again.');
  await said(page, 'The first half,');
  await button(page, 'Stop').click();
  await said(page, 'Stopped');
  finish();

  await ask(page, 'Still there?');
  await said(page, 'Here again.');
  const answers = model.requests.at(-1).messages.filter(({ role }) => role === 'assistant');
  assert.deepEqual(
    answers.map(({ content }) => content.trim()),
    ['The first half,'],
  );
});

test('Retry replaces a stopped answer, and a finished one', async (t) => {
  const { step, finish } = slowAnswer();
  const page = await converse(t, '/', step, 'Second try.', 'Third try.');
  await said(page, 'The first half,');
  await button(page, 'Stop').click();
  await button(page, 'Retry').click();
  finish();
  await said(page, 'Second try.');
  await button(page, 'Retry').click();
  await said(page, 'Third try.');
  assert.equal(await page.getByRole('log').textContent(), 'Go aheadThird try.');
  assert.doesNotMatch(JSON.stringify(model.requests.at(-1)), /first half|Second try/);
});

test('the planner goes on when the model fails', async (t) => {
  const { promise: outage, reject } = Promise.withResolvers();
  model.play(async function* () {
    yield 'Let me see';
    await outage;
  });
  const page = await open(t);
  await ask(page, 'Open the inventory server');
  await said(page, 'Let me see');
  reject(new Error('The provider is down.'));
  await button(page, 'Continue with the planner').click();
  await heading(page, 'Inventory API').waitFor();
  await said(page, 'Built-in planner');
});

test('the history finds, opens, renames and deletes a thread', async (t) => {
  const page = await converse(t, '/', 'An answer about zebras.');
  const thread = (title) => page.getByRole('button', { name: new RegExp(`^${title} `) });
  const findZebras = async () => {
    await button(page, 'History').click();
    const search = page.getByRole('searchbox', { name: 'Search chats' });
    await search.fill('giraffes');
    await said(page, 'Nothing was found.');
    await search.fill('zebras');
  };
  await button(page, 'Retry').waitFor();
  await button(page, 'New chat').click();
  await findZebras();
  await button(page, 'Rename Go ahead').click();
  await page.getByRole('textbox', { name: 'Title' }).fill('Stripes');
  assert.deepEqual(await accessibilityViolations(page), []);
  await button(page, 'Save').click();
  await thread('Stripes').click();
  await said(page, 'An answer about zebras.');

  await findZebras();
  await button(page, 'Delete Stripes').click();
  await button(page, 'Delete').click();
  await operator(page).getByRole('listitem').waitFor({ state: 'detached' });
  await page.keyboard.press('Escape');
  await said(page, 'How can I help?');
  assert.deepEqual((await owner.get('/agents/agt_operator/threads?search=zebras')).items, []);
});

test('a reload in mid-answer attaches again, with no text lost or doubled', async (t) => {
  const { step, finish } = slowAnswer();
  const page = await converse(t, '/', step);
  await said(page, 'The first half,');
  await page.reload();
  await button(page, 'Stop').waitFor();
  finish();
  await operator(page).getByText('The first half, and the second.', { exact: true }).first().waitFor();
  assert.equal(model.requests.length, 1);
});

test('the run and the draft carry on across pages, and while the panel is closed', async (t) => {
  const { step, finish } = slowAnswer();
  const page = await converse(t, '/', step);
  await said(page, 'The first half,');
  await messageBox(page).fill('Half a thought');
  const box = await messageBox(page).elementHandle();

  await button(page, 'Operator').click();
  await messageBox(page).waitFor({ state: 'hidden' });
  await page.getByRole('link', { name: 'Gateways' }).click();
  await heading(page, 'Gateways').waitFor();
  finish();
  await button(page, 'Operator').click();
  await said(page, 'and the second.');
  assert.equal(await box.isVisible(), true);
  assert.equal(await box.inputValue(), 'Half a thought');
});
