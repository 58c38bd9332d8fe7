// Tests the chat itself: text, drafts, scrolling and cards.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accessibilityViolations, ask, button, field, messageBox } from '../support/browser.ts';
import { openChat } from './host.ts';
import { call, finished, frames, text } from './runtime.ts';

test("a model's text stays text", async (context) => {
  const answer =
    '# Title\n<img src=x onerror=alert(1)> ![alt](/leak) [script](javascript:alert(1)) **[docs](/docs)**';
  const { page, log } = await openChat(context, () => [
    text(answer),
    text('> '.repeat(9000), 'deep'),
    text('Done', 'last'),
    finished,
  ]);
  await ask(page, 'hi');
  await log.getByText('Done').waitFor();
  assert.equal(await log.locator('p').first().innerText(), '<img src=x onerror=alert(1)> alt script docs');
  assert.deepEqual(await log.locator('a').allInnerTexts(), ['docs']);
  assert.equal(await page.locator('img, h1').count(), 0);
});

test('an escaped character shows as itself, except in code', async (context) => {
  const answer = 'R&amp;D &lt;b&gt; &#233; `&amp;` &mdash;&copy;&rarr;&Afr;&semi; &amp;lt; &notes; &unknown;';
  const { page, log } = await openChat(context, () => [text(answer), finished]);
  await ask(page, 'hi');
  assert.equal(await log.locator('p').innerText(), 'R&D <b> é &amp; —©→𝔄; &lt; &notes; &unknown;');
});

test('a line above the first message says when a snapshot left out earlier ones', async (context) => {
  const snapshot = { type: 'MESSAGES_SNAPSHOT', messages: [{ id: 'last', role: 'assistant', content: 'Newest' }] };
  const { page, log, agent } = await openChat(context, () => [text('Hello')]);
  await ask(page, 'hi');
  await log.getByText('Hello').waitFor();
  agent.response.write(frames([{ ...snapshot, metadata: { truncated: true } }]));
  const line = log.getByText('Earlier messages are not shown.');
  await line.waitFor();
  assert.match(await log.innerText(), /^Earlier messages are not shown\.\s+Newest/);
  agent.response.end(frames([snapshot, finished]));
  await line.waitFor({ state: 'detached' });
});

test('a message with parts shows its text, and names each attachment', async (context) => {
  const source = { type: 'data', value: 'AAAA', mimeType: 'application/octet-stream' };
  const bill = { type: 'document', source, metadata: { filename: '<b>bill</b>.pdf' } };
  const messages = [
    { id: 'both', role: 'user', content: [{ type: 'text', text: 'Is this right?' }, bill] },
    { id: 'bare', role: 'user', content: [{ type: 'image', source }] },
  ];
  const { page, log } = await openChat(context, () => [{ type: 'MESSAGES_SNAPSHOT', messages }, text('Yes')]);
  await ask(page, 'hi');
  await log.getByText('Yes').waitFor();
  assert.deepEqual(await log.locator('.said').allInnerTexts(), [
    'Is this right?\nAttached document: <b>bill</b>.pdf',
    'Attached image',
    'hi',
  ]);
});

test('Markdown drawn piece by piece ends as it would if drawn at once', async (context) => {
  const answer =
    'Intro *a*\n\n1. one\n\n2. two\n   - sub\n\n```\nx\n\ny\n```\n\n| A |\n|---|\n| b |\n\nTitle\n---\n\nEnd';
  const { page, log, agent } = await openChat(context, () => [text(answer, 'whole')]);
  await ask(page, 'hi');
  await log.getByText('End').waitFor();
  for (const character of answer) {
    agent.response.write(frames([text(character, 'pieces')]));
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await log.getByText('End').nth(1).waitFor();
  const [whole, pieces] = await log.locator('.markdown').evaluateAll((all) => all.map((each) => each.innerHTML));
  assert.equal(pieces, whole);
});

test('messages typed while the module loads are sent, but not an Enter that ends a composition', async (context) => {
  const { promise: wasmGate, resolve } = Promise.withResolvers();
  const { page, log, agent } = await openChat(context, () => [text('Hello'), finished], { wasmGate });
  await messageBox(page).fill('にほん');
  await messageBox(page).dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await ask(page, 'early');
  await button(page, 'Stop').waitFor();
  resolve();
  await log.getByText('Hello').waitFor();
  assert.deepEqual(
    agent.runs.flatMap((run) => run.messages.map(({ content }) => content)),
    ['early'],
  );
  assert.equal(agent.runs[0].headers['x-mcpstack-request'], '1');
});

test('the draft survives a reload; a new session key or a new chat starts a new thread', async (context) => {
  const { page, chat, log, agent } = await openChat(context, () => [text('Hello'), finished]);
  const converse = async () => {
    await ask(page, 'hi');
    await log.getByText('Hello').waitFor();
  };
  await messageBox(page).fill('unsent');
  await page.reload();
  assert.equal(await messageBox(page).inputValue(), 'unsent');

  await converse();
  await messageBox(page).fill('private');
  await chat.evaluate((element) => Object.assign(element, { appSessionKey: 'grace' }));
  assert.equal(await messageBox(page).inputValue(), '');
  assert.equal(await page.getByText('Hello').count(), 0);
  await converse();
  await button(page, 'New chat').click();
  await converse();
  assert.equal(new Set(agent.runs.map(({ threadId }) => threadId)).size, 3);
});

test("a host's tool runs, and the next run has its result and the new context", async (context) => {
  const reply = ({ messages }) => [
    messages[0].role === 'user' ? call('draft', { body: 'Hi' }) : text('Drafted'),
    finished,
  ];
  const { page, chat, log, agent } = await openChat(context, reply);
  await chat.evaluate((element) => {
    const execute = ({ body }) => {
      element.appContext = { note: body };
      return { length: body.length };
    };
    element.frontendTools = {
      draft: { description: 'Drafts.', parameters: { body: { type: 'string' } }, execute },
    };
  });
  await ask(page, 'draft');
  await log.getByText('Drafted', { exact: true }).waitFor();
  assert.equal(agent.runs[1].messages[0].content, '{"length":2}');
  assert.equal(agent.runs[1].context[0].value, '{"note":"Hi"}');
});

test('after Retry brings the same words, a rating goes to the new message', async (context) => {
  const reply = ({ forwardedProps }) =>
    forwardedProps.retry
      ? [{ type: 'MESSAGES_SNAPSHOT', messages: agent.runs[0].messages }, text('Hello', 'second'), finished]
      : [text('Hello', 'first'), finished];
  const { page, agent } = await openChat(context, reply, { answers: { feedback: {} } });
  await ask(page, 'hi');
  await button(page, 'Retry').click();
  await button(page, 'Good answer').click();
  await page.getByRole('button', { name: 'Good answer', pressed: true }).waitFor();
  assert.deepEqual(agent.requests.at(-1).body, { messageId: 'second', rating: 'up' });
});

test('a turn that waits for an approval without a call has no answer to rate yet', async (context) => {
  const outcome = { type: 'interrupt', interrupts: [{ id: 'go', message: 'Go on?' }] };
  const { page } = await openChat(context, () => [text('Hello'), { ...finished, outcome }]);
  await ask(page, 'hi');
  await button(page, 'Approve').waitFor();
  assert.equal(await button(page, 'Good answer').count(), 0);
});

test('a table shows a small number as more than zero', async (context) => {
  const table = call('renderPaginatedResourceList', { title: 'Costs', rows: [{ each: 0.0042, total: 1234.567 }] });
  const { page } = await openChat(context, ({ messages }) => [
    messages[0].role === 'user' ? table : text('Done'),
    finished,
  ]);
  await ask(page, 'costs');
  await page.getByText('1 row').waitFor();
  assert.deepEqual(await page.getByRole('cell').allInnerTexts(), ['0.0042', '1,234.57']);
});

test('it follows the stream only while scrolled to the bottom', async (context) => {
  const { page, log, agent } = await openChat(context, () => [text('line\n\n'.repeat(80)), text('First')]);
  const scroller = page.locator('.scroller');
  const scrollTopAfter = async (word) => {
    agent.response.write(frames([text(`\n\n${word}`)]));
    await log.getByText(word).waitFor();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    return scroller.evaluate((element) => element.scrollTop);
  };
  await ask(page, 'hi');
  await log.getByText('First').waitFor();
  assert((await scrollTopAfter('Second')) < (await scrollTopAfter('Third')));
  await scroller.evaluate((element) => element.scrollTo(0, 100));
  assert.equal(await scrollTopAfter('Fourth'), 100);
});

for (const colorScheme of ['light', 'dark']) {
  test(`cards are accessible in ${colorScheme}, and an edit reaches the server`, async (context) => {
    const interrupt = {
      id: 'approval',
      toolCallId: 'rename',
      responseSchema: { properties: { editedArgs: { properties: { name: { type: 'string', maxLength: 5 } } } } },
      metadata: { plan: { title: 'Rename', changes: [{ label: 'Name', before: 'Old', after: 'New' }] } },
    };
    const cards = [
      call('renderOperationsInsight', { title: 'Health', summary: 'Slow.', tone: 'warning' }),
      call('renderOperationsChart', {
        title: 'Calls',
        kind: 'bar',
        labels: ['a'],
        series: [{ name: 'All', values: [3] }],
      }),
      call('renderPaginatedResourceList', { title: 'Servers', rows: [{ name: 'A', status: 'failed' }] }),
      call('rename', { name: 'New' }),
      { ...finished, outcome: { type: 'interrupt', interrupts: [interrupt] } },
    ];
    const written = [{ type: 'TOOL_CALL_RESULT', toolCallId: 'rename', content: '{}' }, finished];
    const { page, agent } = await openChat(context, ({ resume }) => (resume ? written : cards), {
      colorScheme,
    });
    await ask(page, 'rename');
    await page.getByRole('img', { name: 'Calls. All: between 3 and 3.' }).waitFor();
    await button(page, 'Edit').click();
    await field(page, 'Name').fill('Too long');
    await button(page, 'Approve').click();
    await page.getByRole('alert').getByText('Name must have at most 5 characters.').waitFor();
    const violations = await accessibilityViolations(page);
    assert.deepEqual(violations, []);

    await field(page, 'Name').fill('Short');
    await button(page, 'Approve').click();
    await page.getByText('Approved', { exact: true }).waitFor();
    assert.deepEqual(agent.runs[1].resume[0].payload, { approved: true, editedArgs: { name: 'Short' } });
  });
}
