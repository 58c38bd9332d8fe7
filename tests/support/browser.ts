// Launches Chromium, and takes the steps that a person takes in the dashboard.
import { execFileSync } from 'node:child_process';
import axe from 'axe-core';
import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { demoOwner, demoPassword, type Server } from './server.ts';

/** Launches Chromium. The caller closes it in an `after` hook. */
export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  });
}

/** Opens a page with its own cookies and storage. `errors` collects script errors and CSP violations. */
export async function openPage(browser: Browser, options: BrowserContextOptions = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  page.setDefaultTimeout(15_000);
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => {
    // Chromium also logs each response with a status of 400 or more, which a page may well expect.
    const isFailedRequest = message.text().startsWith('Failed to load resource');
    if (message.type() === 'error' && !isFailedRequest) errors.push(message.text());
  });
  return { page, errors };
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
export const heading = (page: Page, name: string) => page.getByRole('heading', { level: 1, name, exact: true });
export const messageBox = (page: Page) => page.getByRole('textbox', { name: 'Message' });

export async function submitSignIn(page: Page, email = demoOwner, password = demoPassword) {
  await field(page, 'Email').fill(email);
  await field(page, 'Password').fill(password);
  await button(page, 'Sign in').click();
}

/** Opens a route of the dashboard, signing in on the way. */
export async function openDashboard(page: Page, server: Server, route = '/', email = demoOwner) {
  await page.goto(server.url + route);
  await submitSignIn(page, email);
  await page.waitForURL(server.url + route);
  await button(page, 'Operator').waitFor();
}

/** Sends a message to the agent, once it has finished its last answer. */
export async function ask(page: Page, text: string) {
  await messageBox(page).fill(text);
  await button(page, 'Stop').waitFor({ state: 'hidden' });
  await messageBox(page).press('Enter');
}

/** Returns axe's violations of WCAG 2.2 A and AA, one line for each element. */
export async function accessibilityViolations(page: Page) {
  await page.evaluate(axe.source);
  const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
  const { violations } = await page.evaluate((options) => window.axe.run(options), { runOnly });
  return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}
