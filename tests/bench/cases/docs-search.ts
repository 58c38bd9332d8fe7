import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { startServer } from '../../support/server.ts';
import { generateDocs, topicOf, wordOfRank } from '../support/inputs.ts';
import { connectToTools, openSession } from '../support/mcp.ts';
import { elapsedMs, median, percentile, repeat } from '../support/measure.ts';
import { disposable } from '../support/programs.ts';
import { below, note } from '../support/report.ts';

const pages = 5000;

export default async function () {
  await using server = disposable(await startServer({ flags: ['--docs', generateDocs(pages)] }));
  const isIndexed = async () => (await fetch(`${server.url}/docs/search.json?q=ready`)).ok;
  const indexing = await elapsedMs(async () => {
    while (!(await isIndexed())) await sleep(20);
  });
  note('Indexing 5,000 pages', indexing, 'ms');
  const url = `${server.url}/mcp/srv_docs`;
  const docs = await connectToTools(url, await openSession(url));

  // Each query has the page's own word, and four of the most common ones.
  function timeSearch(index: number) {
    const page = (index * 37) % pages;
    const query = [topicOf(page), ...[1, 2 + (index % 5), 8 + (index % 20), 30 + index].map(wordOfRank)].join(' ');
    return elapsedMs(async () => {
      const { items } = await docs.call('searchMcpStackDocs', { query });
      assert.ok(
        items.some(({ slug }) => slug.endsWith(`page-${page}`)),
        query,
      );
    });
  }
  const times = await repeat(300, timeSearch);
  note('Docs search over 5,000 pages, median', median(times), 'ms');
  below('Docs search over 5,000 pages, 99th percentile', percentile(times, 0.99), 10, 'ms');
}
