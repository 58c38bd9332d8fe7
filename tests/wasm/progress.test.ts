// Tests what the chat says while a run brings no text: that the model thinks, or who keeps it waiting.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { accessibilityViolations, ask, button } from '../support/browser.ts';
import { openChat } from './host.ts';
import { call, finished, frames, text } from './runtime.ts';

const thinks = (messageId) => ({ type: 'REASONING_START', messageId });
const hasThought = (messageId) => ({ type: 'REASONING_END', messageId });
const waitingForModel = 'Still waiting for the model. You can keep waiting, or press Stop.';

/** Starts listening to the live region, and returns a function that lists what it has said. */
async function recordAnnouncements(page) {
  const said = await page.locator('[aria-live=polite]').evaluateHandle((region) => {
    const texts = [];
    new MutationObserver(() => texts.push(region.textContent)).observe(region, { childList: true });
    return texts;
  });
  return async () => (await said.jsonValue()).filter(Boolean);
}

test('"Thinking…" shows only while the model reasons, and is announced once a turn', async (context) => {
  const { page, agent } = await openChat(context, () => [thinks('first')]);
  const tail = page.locator('.tail');
  const announcements = await recordAnnouncements(page);
  for (const answer of ['One', 'Two']) {
    await ask(page, 'hi');
    await tail.getByText('Thinking…').waitFor();
    agent.response.write(frames([hasThought('first')]));
    await tail.getByText('Working…').waitFor();
    agent.response.write(frames([thinks('second')]));
    await tail.getByText('Thinking…').waitFor();
    agent.response.end(frames([hasThought('second'), text(answer, answer), finished]));
    await tail.waitFor({ state: 'hidden' });
  }
  assert.deepEqual(await announcements(), ['Thinking…', 'One', 'Thinking…', 'Two']);
});

for (const colorScheme of ['light', 'dark']) {
  test(`a silent run says who it waits for, in ${colorScheme}`, async (context) => {
    const { page, log, agent } = await openChat(context, () => [thinks('first')], { colorScheme });
    const notice = page.locator('.tail').getByText('Still waiting');
    const announcements = await recordAnnouncements(page);
    await page.clock.install();
    await ask(page, 'hi');
    await page.locator('.tail').getByText('Thinking…').waitFor();
    await page.clock.fastForward(15_000);
    assert.equal(await notice.innerText(), waitingForModel);
    assert(await button(page, 'Stop').isVisible());
    assert.deepEqual(await announcements(), ['Thinking…', waitingForModel]);
    assert.deepEqual(await accessibilityViolations(page), []);

    agent.response.write(frames([hasThought('first'), text('Let me look.')]));
    await log.getByText('Let me look.').waitFor();
    await notice.waitFor({ state: 'detached' });
    agent.response.write(frames([{ ...call('search', {}), metadata: { source: 'server' } }]));
    await log.getByText('Search').waitFor();
    await page.clock.fastForward(15_000);
    assert.match(await notice.innerText(), /^Still waiting for the tool\./);
  });
}
