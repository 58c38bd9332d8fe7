import type { Page } from 'playwright-core';

/** Opens a page of the server's origin that holds only the chat element, with these attributes. */
export async function openHostPage(page: Page, server: { url: string }, attributes: string) {
  const url = `${server.url}/host-page`;
  const body = `<!doctype html><script src="/sdk/mcpstack.js"></script><mcpstack-chat ${attributes}></mcpstack-chat>`;
  await page.route(url, (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto(url);
}
