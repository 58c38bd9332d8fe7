// Large inputs, the same on every run.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { temporaryFolder } from '../../support/server.ts';
import { specOf } from '../../support/upstream.ts';

const syllables = 'ba co di fe gu ha jo ki lu ma no pe ra si to vu'.split(' ');
let seed = 1;

function random() {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

/** Each rank has a word of its own. */
export const wordOfRank = (rank: number) =>
  [...(rank + 256).toString(16)].map((digit) => syllables[Number.parseInt(digit, 16)]).join('');

/** As in real text, a word is about as frequent as one over its rank. */
const words = (count: number) =>
  Array.from({ length: count }, () => wordOfRank(Math.floor(20_000 ** random()))).join(' ');

/** Two operations and a schema for each resource, which come to 3 kB. */
export function generateSpec(resources: number, serverUrl: string) {
  const operations = {};
  const schemas = {};
  for (let index = 0; index < resources; index++) {
    const fields = Array.from({ length: 16 }, (_, field) => [
      wordOfRank(field),
      { type: 'string', description: words(10) },
    ]);
    const owner = index >= 10 && { owner: { $ref: `#/components/schemas/Thing${index % 10}` } };
    schemas[`Thing${index}`] = { type: 'object', properties: { ...Object.fromEntries(fields), ...owner } };
    const content = { 'application/json': { schema: { $ref: `#/components/schemas/Thing${index}` } } };
    const parameters = [{ name: 'id', in: 'path', required: true, schema: { type: 'integer' } }];
    operations[`getThing${index} GET /things-${index}/{id}`] = { description: words(20), parameters };
    operations[`addThing${index} POST /things-${index}`] = { description: words(20), requestBody: { content } };
  }
  return JSON.stringify({ ...specOf(operations, serverUrl), components: { schemas } });
}

/** A word that only this page has. */
export const topicOf = (page: number) => wordOfRank(100_000 + page);

/** A folder of Markdown pages of 500 words. */
export function generateDocs(pages: number) {
  const folder = temporaryFolder();
  for (let page = 0; page < pages; page++) {
    const sections = Array.from({ length: 5 }, () => `## ${words(3)}\n\n${words(50)}.\n\n${words(50)}.`);
    const chapter = join(folder, `chapter-${page % 50}`);
    mkdirSync(chapter, { recursive: true });
    writeFileSync(join(chapter, `page-${page}.md`), [`# ${topicOf(page)} ${words(2)}`, ...sections].join('\n\n'));
  }
  return folder;
}
