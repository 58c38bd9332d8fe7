// The browser tests share these fixtures: a demo with a page on it, and a small upstream API.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import {
  accessibilityViolations,
  launchBrowser,
  openDashboard,
  openPage,
  submitSignIn,
} from '../support/browser.ts';
import { listen, startDemo } from '../support/server.ts';

const browser = await launchBrowser();
after(() => browser.close());

/** Opens a fresh page for one test, which fails if the page reports a script or CSP error. */
export async function pageFor(test, options = {}) {
  const { page, errors } = await openPage(browser, options);
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/**
 * Starts the demo for one test file, with the owner's REST client. `open` returns a page, signed in at a route.
 */
export async function demoFor(options = {}) {
  const demo = await startDemo(options);
  after(() => demo.kill());
  async function open(test, route = '/', email?: string) {
    const page = await pageFor(test);
    await openDashboard(page, demo, route, email);
    return page;
  }
  return { demo, owner: await demo.signIn(), open };
}

export const operator = (page) => page.getByRole('complementary', { name: 'Operator' });
export const card = (page, name) => page.getByRole('main').getByRole('region', { name, exact: true });
export const radio = (page, name) => page.getByRole('radio', { name, exact: true });

export const dialog = (page) => page.getByRole('dialog').last();

/** Checks the open dialog with axe, presses its button, and waits until it has closed. */
export async function submitDialog(page, name) {
  const submit = dialog(page).getByRole('button', { name, exact: true });
  await submit.waitFor();
  assert.deepEqual(await accessibilityViolations(page), []);
  await submit.click();
  await page.waitForFunction(() => !document.querySelector('dialog[open]'));
}

export async function signInAt(page, server, route, email, password) {
  await page.goto(server.url + route);
  await submitSignIn(page, email, password);
  await page.waitForURL(server.url + route);
}

export function operation(operationId, more = {}) {
  return { operationId, summary: `Does ${operationId}`, responses: { 200: { description: 'Done' } }, ...more };
}

/**
 * Starts a library's API. It keeps the headers of its calls, and has no book 404. Tests may change `spec.paths`.
 */
export async function startLibrary() {
  const parameters = [{ name: 'bookId', in: 'path', required: true, schema: { type: 'integer' } }];
  const paths = {
    '/books': { get: operation('listBooks'), post: operation('addBook') },
    '/books/{bookId}': {
      get: operation('getBook', { parameters }),
      delete: operation('dropBook', { parameters }),
    },
  };
  const headers = [];
  const listener = await listen((request, response) => {
    response.setHeader('content-type', 'application/json');
    if (request.url === '/openapi.json') return response.end(JSON.stringify(spec));
    if (request.url === '/books/404') return response.writeHead(404).end('{"problem":"<b>No such book</b>"}');
    headers.push(request.headers);
    response.end(JSON.stringify({ path: request.url }));
  });
  const spec = {
    openapi: '3.0.3',
    info: { title: 'Library', version: '1' },
    servers: [{ url: listener.url }],
    paths,
  };
  return {
    ...listener,
    headers,
    spec,
    specUrl: `${listener.url}/openapi.json`,
    flags: ['--allow-upstream', listener.host],
  };
}
