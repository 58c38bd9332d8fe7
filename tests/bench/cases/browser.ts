import assert from 'node:assert/strict';
import type { Page } from 'playwright-core';
import { ask, button, launchBrowser, messageBox, openDashboard, openPage } from '../../support/browser.ts';
import { startDemo } from '../../support/server.ts';
import { wholeAnswer } from '../mocks/answer.ts';
import { modelOptions } from '../support/agent-servers.ts';
import { median, repeat } from '../support/measure.ts';
import { disposable, startMock } from '../support/programs.ts';
import { below, note } from '../support/report.ts';

const rest = (page: Page) => button(page, 'Stop').waitFor({ state: 'hidden' });

/** From the key press to the end of the first frame that shows `expected` once more. */
async function msToAnswer(page: Page, question: string, expected: string) {
  await rest(page);
  await messageBox(page).fill(question);
  await page.getByRole('log', { includeHidden: true }).evaluate((log, wanted) => {
    const count = () => log.textContent.split(wanted).length;
    const before = count();
    window.answered = new Promise((resolve) => {
      const watch = (pressedAt: number) => {
        if (count() === before) requestAnimationFrame(() => watch(pressedAt));
        else setTimeout(() => resolve(performance.now() - pressedAt));
      };
      addEventListener('keydown', ({ timeStamp }) => watch(timeStamp), { once: true, capture: true });
    });
  }, expected);
  await messageBox(page).press('Enter');
  return page.evaluate(() => window.answered);
}

/** From Chromium's trace of the main thread. `work` must use no locator, since those run there too. */
async function longestTaskMs(page: Page, work: () => Promise<unknown>) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline', 'devtools.timeline'] });
  await work();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const mainThreads = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain');
  const tasks = traceEvents.filter(
    ({ name, pid, tid, dur }) =>
      name === 'RunTask' && dur && mainThreads.some((thread) => thread.pid === pid && thread.tid === tid),
  );
  assert.ok(tasks.length > 0);
  return tasks.reduce((longest, { dur }) => Math.max(longest, dur), 0) / 1000;
}

async function measurePlanner(page: Page) {
  const times = await repeat(9, () => msToAnswer(page, 'List all Gateways', 'Production Gateway'));
  note("Enter to the planner's answer, the first time", times[0], 'ms');
  below("Enter to the planner's answer, median", median(times), 100, 'ms');
}

async function measureTable(page: Page) {
  await ask(page, 'Show the last 1000 requests of Helpdesk API');
  const more = await button(page, 'Load more').elementHandle();
  const table = await page.getByRole('log').getByRole('table').last().elementHandle();
  const rowCount = () => table.evaluate((element) => element.tBodies[0].rows.length);
  const loading = await longestTaskMs(page, async () => {
    while ((await rowCount()) < 1000) {
      await more.evaluate((element) => element.click());
      await page.waitForTimeout(200);
    }
  });
  below('Longest task while loading 1,000 rows', loading, 50, 'ms');

  await (await table.getProperty('parentElement')).hover();
  const isAtEnd = () =>
    table.evaluate(({ parentElement: box }) => box.scrollTop + box.clientHeight >= box.scrollHeight - 1);
  const scrolling = await longestTaskMs(page, async () => {
    while (!(await isAtEnd())) await page.mouse.wheel(0, 300);
  });
  below('Longest task while scrolling 1,000 rows', scrolling, 50, 'ms');
}

async function measureStreaming(page: Page) {
  const log = await page.getByRole('log', { includeHidden: true }).elementHandle();
  const sentences = wholeAnswer.split('quarterly').length - 1;
  const hasShown = ([element, count]) => element.textContent.split('quarterly').length > count;
  const answers = (count: number) => page.waitForFunction(hasShown, [log, count * sentences], { polling: 50 });
  await repeat(100, async (turn) => {
    await ask(page, 'burst');
    await answers(turn + 1);
  });

  await rest(page);
  await messageBox(page).fill('paced');
  const streaming = await longestTaskMs(page, async () => {
    await page.keyboard.press('Enter');
    await answers(101);
    await page.waitForTimeout(200);
  });
  below('Longest task while streaming into 200 messages', streaming, 50, 'ms');
}

export default async function () {
  await using model = await startMock('model');
  await using demo = disposable(await startDemo());
  await using browser = await launchBrowser();
  async function onDashboard(measure: (page: Page) => Promise<void>) {
    const { page, errors } = await openPage(browser);
    await openDashboard(page, demo);
    await measure(page);
    await page.close();
    assert.deepEqual(errors, []);
  }

  await onDashboard(measurePlanner);
  await onDashboard(measureTable);
  await demo.restart(modelOptions(model));
  await onDashboard(measureStreaming);
}
