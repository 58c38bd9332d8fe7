// Tests the element with the support agent, on a docs site of another origin.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accessibilityViolations, ask, button, messageBox } from '../support/browser.ts';
import { openChat } from './host.ts';
import { call, finished, text } from './runtime.ts';

const docsPage = {
  attributes: 'agent-id="agt_support"',
  body: '<article><h1>Install</h1><h2>On Linux</h2><p>Unpack the archive.</p></article>',
  path: '/guide/install',
};

test('Ctrl+I opens it, and the agent learns of the page and the selection', async (context) => {
  const reply = ({ messages }) => [
    messages[0].role === 'user' ? call('getSupportPageContext', {}) : text('Seen'),
    finished,
  ];
  const { page, log, agent } = await openChat(context, reply, docsPage);
  await page.getByText('Unpack the archive.').selectText();
  await page.keyboard.press('Control+i');
  await ask(page, 'What does this mean?');
  await log.getByText('Seen').waitFor();
  assert.deepEqual(
    agent.runs[0].tools.map(({ name }) => name),
    ['getSupportPageContext'],
  );
  assert.deepEqual(JSON.parse(agent.runs[1].messages[0].content), {
    route: '/guide/install',
    locale: 'en',
    pageKind: 'docs',
    title: 'Install',
    heading: 'On Linux',
    selection: 'Unpack the archive.',
  });
  await page.keyboard.press('Control+i');
  await messageBox(page).waitFor({ state: 'hidden' });
});

test('a deep link asks once, and the answer has sources, copyable code and thumbs', async (context) => {
  const answer =
    'See [Setup](/docs/setup#ports), [Flags](/docs/setup#flags), [sign in](/sign-in) and [again](/docs/setup#ports).\n\n```sh\nrun <it>\n```';
  const read = [
    { ...call('getMcpStackDoc', {}), metadata: { source: 'server' } },
    { type: 'TOOL_CALL_RESULT', toolCallId: 'getMcpStackDoc', content: '{"url":"/docs/setup"}' },
  ];
  const { page, agent } = await openChat(context, () => [...read, text(answer), finished], {
    ...docsPage,
    path: '/guide?ask=Which+port%3F&v=2',
    answers: { feedback: {} },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const sources = page.getByRole('list', { name: 'Sources' }).getByRole('link');
  await sources.first().waitFor();
  assert.equal(agent.runs[0].messages[0].content, 'Which port?');
  assert.match(page.url(), /\/guide\?v=2$/);
  assert.deepEqual(await sources.evaluateAll((links) => links.map(({ href }) => href)), [
    `${agent.url}/docs/setup#ports`,
    `${agent.url}/docs/setup#flags`,
  ]);

  await button(page, 'Copy code').click();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), 'run <it>');
  await button(page, 'Bad answer').click();
  await page.getByRole('button', { name: 'Bad answer', pressed: true }).waitFor();
  assert.deepEqual(agent.requests.at(-1).body, { messageId: 'answer', rating: 'down' });
  assert.deepEqual(await accessibilityViolations(page), []);
});

test('when the budget is spent, plain search and the contact link remain', async (context) => {
  const spent = { type: 'RUN_ERROR', code: 'quota_exceeded', message: 'The budget is spent.' };
  const { page, agent } = await openChat(context, () => [spent], {
    ...docsPage,
    answers: {
      info: {
        name: 'Help',
        kind: 'support',
        model: 'planner',
        history: false,
        contactUrl: 'mailto:help@docs.test',
      },
      'search.json': {
        items: [{ title: 'Setup', section: 'Ports', url: '/docs/setup#ports', excerpt: '<b>8700</b>' }],
      },
    },
  });
  await button(page, 'Open chat').click();
  await button(page, 'Summarize this page').click();
  assert.equal(await page.getByRole('link', { name: 'Contact us' }).getAttribute('href'), 'mailto:help@docs.test');
  await button(page, 'Search the docs').last().click();
  await page.getByRole('link', { name: 'Setup › Ports <b>8700</b>' }).waitFor();
  assert.equal(agent.requests.at(-1).url, '/docs/search.json?q=Summarize+this+page');
  assert.deepEqual(await accessibilityViolations(page), []);
});

test('a long answer is shown from its start, and is announced with its blocks apart', async (context) => {
  const steps = Array.from({ length: 60 }, (_, index) => `- Step ${index + 1}`).join('\n');
  const reply = ({ messages, runId }) => [text(`${messages.at(-1).content} begins\n\n${steps}`, runId), finished];
  const { page, log } = await openChat(context, reply, docsPage);
  await page.keyboard.press('Control+i');
  for (const question of ['One', 'Two']) {
    await ask(page, question);
    const announced = page.locator('[aria-live=polite]', { hasText: question });
    assert.match(await announced.textContent(), /begins\s+Step 1\s+Step 2/);
    const shownShare = await log.getByText(`${question} begins`).evaluate(async (start) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      return new Promise((resolve) =>
        new IntersectionObserver(([seen]) => resolve(seen.intersectionRatio)).observe(start),
      );
    });
    assert.equal(shownShare, 1);
  }
});
