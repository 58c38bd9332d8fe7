// The model-labelled questions in support/, put to the planner on the product's docs.
// They use `say`, `route`, `cites` and `shows` of the format in docs/evals.md.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { startServer } from '../support/server.ts';
import { Visitor } from '../support/visitor.ts';

// Any edit to the docs moves the ranking, so this fails only on a real decline.
const minShare = 0.8;
const folder = join(import.meta.dirname, 'support');
const server = await startServer();
after(() => server.kill());

const matches = (pattern, text) => new RegExp(pattern, 'is').test(text);

async function articleAt(link) {
  const html = await (await fetch(server.url + link)).text();
  return html
    .match(/<article>.*<\/article>/s)[0]
    .replace(/<[^>]*>/g, '')
    .replace(/\s+/g, ' ');
}

/** Asks the question, and returns what is wrong with the answer, if anything is. */
async function judge({ route = '/site', say, cites, shows = [] }) {
  const visitor = new Visitor(server.url, { route });
  const answers = [];
  for (const question of [say].flat()) answers.push(await visitor.ask(question));
  const { text, links } = answers.at(-1);
  const cited = links.filter((link) => link.startsWith('/docs/'));
  const articles = await Promise.all(cited.map(articleAt));

  if (cites === false && cited.length > 0) return `cites ${cited}`;
  if (cites && !articles.some((article) => matches(cites, article))) return `no ${cites} in [${cited}]`;
  const missing = shows.find((pattern) => !matches(pattern, text));
  return missing && `does not show ${missing}, from [${cited}]`;
}

for (const file of readdirSync(folder)) {
  test(file, async (t) => {
    const lines = readFileSync(join(folder, file), 'utf8').trim().split('\n');
    let passed = 0;
    for (const expected of lines.map((line) => JSON.parse(line))) {
      const fault = await judge(expected);
      if (fault) t.diagnostic(`${JSON.stringify(expected.say)}: ${fault}`);
      else passed++;
    }
    t.diagnostic(`${passed} of ${lines.length}`);
    assert(passed >= minShare * lines.length);
  });
}
