// The model-labelled requests in cases/, put to the planner on the demo. docs/models.md has their format.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { demoOwner, startDemo } from '../support/server.ts';
import { play } from './play.ts';

const folder = join(import.meta.dirname, 'cases');
const demo = await startDemo();
after(() => demo.kill());

const tokens = new Map();
async function tokenOf(email) {
  if (!tokens.has(email)) tokens.set(email, (await demo.signIn(email)).token);
  return tokens.get(email);
}

function readCases(file) {
  const text = readFileSync(join(folder, file), 'utf8');
  const lines = text.replaceAll('{spec}', `${demo.samplesUrl}/helpdesk/openapi.json`).trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

function wordsIn(value) {
  return typeof value === 'object' && value ? Object.values(value).map(wordsIn).join('\n') : String(value ?? '');
}

function check(expected, { text, calls, interrupts }) {
  const argumentsOf = (prefix) => calls.filter(({ name }) => name.startsWith(prefix)).map(({ args }) => args);
  const seen = wordsIn([text, argumentsOf('render'), interrupts.map(({ metadata }) => metadata.plan)]).trim();

  const held = calls.filter(({ id }) => interrupts.some(({ toolCallId }) => toolCallId === id));
  assert.deepEqual([...new Set(held.map(({ name }) => name))], expected.write ? [expected.write] : [], seen);

  const route = argumentsOf('navigateDashboard').at(-1)?.route ?? '';
  assert.match(route, new RegExp(expected.navigates ?? '^$'));

  const names = calls.map(({ name }) => name).join('\n');
  const sent = JSON.stringify(argumentsOf('mcpstack'));
  for (const pattern of expected.calls ?? []) assert.match(names, new RegExp(pattern, 'm'));
  for (const pattern of expected.with ?? []) assert.match(sent, new RegExp(pattern, 'i'));
  for (const pattern of expected.shows ?? []) assert.match(seen, new RegExp(pattern, 'is'));
  for (const pattern of expected.hides ?? []) assert.doesNotMatch(seen, new RegExp(pattern, 'is'));
}

for (const file of readdirSync(folder)) {
  describe(file, () => {
    for (const expected of readCases(file)) {
      test(`${expected.route}: ${[expected.say].flat().join(' → ')}`, async () => {
        check(expected, await play(demo.url, await tokenOf(expected.as ?? demoOwner), expected));
      });
    }
  });
}
