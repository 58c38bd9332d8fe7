import { test } from 'node:test';
import { password } from '../support/hosting.ts';
import { founderEmail, install } from '../support/installation.ts';
import { freePortPair } from '../support/server.ts';
import { pageFor, signInAt } from './fixtures.ts';

test("a private dashboard gives out the public port's address", async (t) => {
  const { server, founder } = await install();
  t.after(() => server.kill());
  const port = await freePortPair();
  const url = `http://127.0.0.1:${port}`;
  await server.restart({ flags: ['--public-port', `${port}`, '--public-url', url] });
  const { id } = await founder.post('/agents', { name: 'Helper' });

  const page = await pageFor(t);
  await signInAt(page, server, `/agents/${id}/embed`, founderEmail, password);
  await page.getByText(`${url}/sdk/mcpstack.js`).waitFor();
  await page.goto(`${server.url}/auth-config`);
  await page.getByText(`${url}/.well-known/jwks.json`).waitFor();
});
