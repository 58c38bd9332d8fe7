// Tests an app on another origin, made of the JavaScript examples in docs/app-auth.md.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, test } from 'node:test';
import { ask, button, launchBrowser, openPage } from '../support/browser.ts';
import { signToken, startEmbedding } from '../support/embedding.ts';
import { listen } from '../support/loopback.ts';
import { sendJson } from '../support/upstream.ts';

const { server, owner, model, api, hostNotes, newAgent } = await startEmbedding();
const browser = await launchBrowser();
after(() => Promise.all([browser.close(), server.kill()]));

const hosted = await hostNotes();
const sharedSecret = 'a shared secret that is long enough to use';
const appAuth = {
  sharedSecret,
  issuer: 'my-app',
  audience: 'my-agent',
  tenantClaim: 'tenant',
  requireToken: true,
};
const agent = await newAgent(hosted.id, { addNote: 'write' }, appAuth);
Object.assign(process.env, {
  AGENT_SECRET: sharedSecret,
  MCPSTACK_URL: server.url,
  MCPSTACK_SERVER_ID: hosted.id,
});

const manual = readFileSync(new URL('../../docs/app-auth.md', import.meta.url), 'utf8');
const [backendCode, pageCode, apiCode] = [...manual.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
const load = (code) =>
  import(`data:text/javascript,${encodeURIComponent(code.replace("'jose'", `'${import.meta.resolve('jose')}'`))}`);
const { agentToken } = await load(backendCode);
const { callerOf } = await load(apiCode);

const writers = [];
api.routes['/notes'] = async ({ headers }, response) => {
  writers.push(await callerOf(headers.authorization));
  sendJson(response, {});
};

/** The app hands out these tokens before it signs new ones. */
const staleTokens = [];
const app = await listen(async ({ url }, response) => {
  if (url === '/agent-token') {
    return response.end(staleTokens.shift() ?? (await agentToken({ id: 7, tenantId: 'north' })));
  }
  response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html><title>App</title>
    <script src="${server.url}/sdk/mcpstack.js"></script>
    <mcpstack-chat service-url="${server.url}" agent-id="${agent.id}" api-key="${agent.embedKey}"></mcpstack-chat>
    <script>${pageCode}</script>`);
});

async function openChat() {
  const opened = await openPage(browser);
  await opened.page.goto(app.url);
  await button(opened.page, 'Open chat').click();
  return opened;
}

test('a page that is not allowed shows which origin to add', async () => {
  const { page } = await openChat();
  await ask(page, 'Hello');
  await page.getByText(`The origin "${app.url}" may not use this agent`).first().waitFor();
  assert.deepEqual(model.requests, []);
});

test('an approval that is answered with an expired token is sent again, and the write runs once', async () => {
  await owner.patch(agent.path, { allowedOrigins: [`${app.url}/`] });
  const { page, errors } = await openChat();
  model.play([['addNote', { text: 'Call back' }]], 'The note is saved.');
  await ask(page, 'Add a note');
  await button(page, 'Approve').waitFor();

  const key = { alg: 'HS256', privateKey: new TextEncoder().encode(sharedSecret) };
  staleTokens.push(await signToken(key, { iss: 'my-app', aud: 'my-agent', sub: '7', tenant: 'north', exp: 1 }));
  await button(page, 'Approve').click();
  await page.getByText('The note is saved.').first().waitFor();
  assert.deepEqual(staleTokens, []);
  assert.deepEqual(writers, [{ userId: '7', tenantId: 'north' }]);
  assert.equal(await page.getByText('Approved', { exact: true }).count(), 1);
  assert.equal(await button(page, 'Undo').count(), 0);
  assert.deepEqual(errors, []);
});
