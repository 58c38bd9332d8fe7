// What the browser tests share: a demo with a page on it, a small upstream API, and a scripted model.
import assert from 'node:assert/strict';
import { json } from 'node:stream/consumers';
import { after } from 'node:test';
import { launchBrowser, openPage } from '../support/browser.ts';
import { listen, startDemo } from '../support/server.ts';

const browser = await launchBrowser();
after(() => browser.close());

/** A fresh page for one test, which fails if the page reports a script or CSP error. */
export async function pageFor(test, options = {}) {
  const { page, errors } = await openPage(browser, options);
  test.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/** The demo for one test file, with the owner's REST client. */
export async function demoFor(options = {}) {
  const demo = await startDemo(options);
  after(() => demo.kill());
  return { demo, owner: await demo.signIn() };
}

export const operator = (page) => page.getByRole('complementary', { name: 'Operator' });
export const card = (page, name) => page.getByRole('main').getByRole('region', { name, exact: true });
export const radio = (page, name) => page.getByRole('radio', { name, exact: true });

export function operation(operationId, more = {}) {
  return { operationId, summary: `Does ${operationId}`, responses: { 200: { description: 'Done' } }, ...more };
}

/** A library's API. It keeps the headers of its calls, and has no book 404. Tests may change `spec.paths`. */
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

/**
 * An OpenAI-compatible endpoint that plays one step of its script for each request. A step is text, a list of
 * [tool, arguments] calls, or an async generator function of text.
 */
export async function startScriptedModel() {
  const model = { steps: [], requests: [], play: (...steps) => Object.assign(model, { steps, requests: [] }) };
  let callCount = 0;
  const toolCall = ([name, args = {}], index) => ({
    index,
    id: `call_${++callCount}`,
    type: 'function',
    function: { name, arguments: JSON.stringify(args) },
  });

  const listener = await listen(async (request, response) => {
    model.requests.push(await json(request));
    const step = model.steps.shift() ?? 'The script has ended.';
    const send = (delta, finish_reason = null) =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (Array.isArray(step)) send({ tool_calls: step.map(toolCall) });
    else for await (const content of typeof step === 'string' ? [step] : step()) send({ content });
    send({}, Array.isArray(step) ? 'tool_calls' : 'stop');
    response.end('data: [DONE]\n\n');
  });

  return Object.assign(model, {
    options: {
      flags: ['--model', 'openai:scripted'],
      env: { OPENAI_BASE_URL: listener.url, OPENAI_API_KEY: 'none' },
    },
    /** The tool results that the model was last shown. */
    results: () =>
      model.requests
        .at(-1)
        .messages.filter(({ role }) => role === 'tool')
        .map(({ content }) => content),
  });
}
