// Serves a host page under a strict Content Security Policy, and on another origin the SDK and a scripted agent.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { after } from 'node:test';
import { launchBrowser, openPage } from '../support/browser.ts';
import { listen } from '../support/loopback.ts';
import { frames } from './runtime.ts';

export const built = process.env.MCPSTACK_WEB_OUTPUT ?? `${import.meta.dirname}/../../build/web`;

const browser = await launchBrowser();
after(() => browser.close());

const styles = `html { color-scheme: light dark } [mode=inline] { height: 680px }
  * { letter-spacing: 3px } button, .note { color: rgb(200, 0, 0) } ::part(header) { border-top: 7px solid }`;

/** `agent.answers` holds the JSON for other requests, by the end of their path. */
async function startAgent(reply, wasmGate) {
  const agent = { runs: [], requests: [], files: [], answers: {}, response: undefined, accepts: () => true };
  const { url } = await listen(async (request, response) => {
    const { pathname } = new URL(request.url, url);
    const send = (type, body) => response.writeHead(200, { 'content-type': type }).end(body);
    response
      .setHeader('access-control-allow-origin', '*')
      .setHeader('access-control-allow-headers', '*, authorization');
    if (request.method === 'OPTIONS') return response.end();
    if (pathname.startsWith('/sdk/')) {
      agent.files.push(pathname);
      if (pathname.endsWith('.wasm')) await wasmGate;
      return send(
        pathname.endsWith('.js') ? 'text/javascript' : 'application/wasm',
        readFileSync(built + pathname),
      );
    }

    const body = request.headers['content-type'] && (await json(request));
    agent.requests.push({ url: request.url, body });
    const answer = agent.answers[pathname.split('/').at(-1)];
    if (answer) return send('application/json', JSON.stringify(answer));
    if (!pathname.endsWith('/ag-ui')) return response.writeHead(404).end();
    if (!agent.accepts(request.headers)) return response.writeHead(401).end();

    agent.runs.push({ ...body, headers: request.headers });
    agent.response = response;
    const events = reply(body);
    response.write(frames([{ type: 'RUN_STARTED' }, ...events]));
    if (events.at(-1).type.startsWith('RUN_')) response.end();
  });
  return Object.assign(agent, { url });
}

/** `reply` gives a run's events. Unless the last ends the run, the test goes on writing to `agent.response`. */
export async function openChat(context, reply, options = {}) {
  const {
    attributes = 'mode="inline" agent-id="agent"',
    script = '',
    body = '',
    path = '/',
    wasmGate,
    answers,
    ...browsing
  } = options;
  const agent = Object.assign(await startAgent(reply, wasmGate), answers && { answers });
  const policy = `default-src 'none'; script-src 'nonce-abc' 'wasm-unsafe-eval'; connect-src ${agent.url};
    style-src 'nonce-abc'; require-trusted-types-for 'script'`.replace(/\s+/g, ' ');
  const html = `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Host</title>
    <style nonce="abc">${styles}</style>${body}
    <mcpstack-chat ${attributes} service-url="${agent.url}" app-session-key="ada"></mcpstack-chat>
    <script nonce="abc" ${script} src="${agent.url}/sdk/mcpstack.js"></script>`;
  const host = await listen((_request, response) =>
    response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': policy }).end(html),
  );

  const { page, errors } = await openPage(browser, { viewport: { width: 800, height: 800 }, ...browsing });
  context.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(host.url + path);
  return { page, chat: page.locator('mcpstack-chat'), agent, log: page.getByRole('log') };
}
