// Tests the agent's setting for the step limit.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { as, mcpstack } from '../support/command.ts';
import { Conversation } from '../support/conversation.ts';
import { startHostWith } from '../support/hosting.ts';
import { startScriptedModel } from '../support/model.ts';
import { specOf, startUpstream } from '../support/upstream.ts';

const api = await startUpstream();
const model = await startScriptedModel();
const { server, owner, create } = await startHostWith({
  ...model.options,
  flags: [...model.options.flags, '--allow-upstream', api.host],
});
after(() => server.kill());

// With this many tools, the model has to load each one before using it.
const names = Array.from({ length: 60 }, (_, index) => `listShelf${index}`);
const paths = Object.fromEntries(names.map((name) => [`${name} GET /${name}`, {}]));
const { id: serverId } = await create({ spec: specOf(paths, api.url) });
const tools = names.map((toolName) => ({ serverId, toolName, access: 'read' }));

const read = [['callTool', { name: 'listShelf1', arguments: {} }]];
const load = [['findTools', { query: 'listShelf1' }]];

async function runWith(maxSteps, ...steps) {
  const { id: agentId } = await owner.post('/agents', { name: 'Librarian', maxSteps, tools });
  model.play(...steps);
  const { text, results } = await new Conversation(server.url, owner.token, { agentId, tools: [] }).say('Count');
  assert.doesNotMatch(results.join(), /not_found|invalid_argument/);
  return text.trim();
}

test('a run stops at the limit, whether that is below or above the default', async () => {
  for (const limit of [1, 3, 14]) {
    const text = await runWith(limit, ...Array(20).fill(read));
    assert.match(text, new RegExp(`^I stopped at the limit of ${limit} steps? `));
    assert.equal(model.requests.length, limit);
  }
});

test('loading tools is no step toward the limit', async () => {
  assert.equal(await runWith(2, load, load, read, load, 'Done.'), 'Done.');
  assert.match(await runWith(2, load, read, load, read, 'Done.'), /limit of 2 steps/);
});

test('the limit is 10 until it is set, from 1 to 100', async () => {
  const { id, maxSteps } = await owner.post('/agents', { name: 'Plain' });
  assert.equal(maxSteps, 10);
  for (const wrong of [0, 101, 2.5]) {
    await assert.rejects(owner.patch(`/agents/${id}`, { maxSteps: wrong }), /invalid_argument: "maxSteps"/);
  }
  const update = (...more) =>
    mcpstack(['agents', 'update', id, '--max-steps', '100', ...more], { env: as(owner) });
  assert.match((await update('--dry-run')).stdout, /Step limit +10 -> 100/);
  await update();
  assert.equal((await owner.get(`/agents/${id}`)).maxSteps, 100);
});

test('the planner reads and changes it, and does not take it for a budget', async () => {
  await server.restart({ flags: [] });
  const { id: agentId } = await owner.post('/agents', { name: 'Archivist', maxSteps: 7 });
  const say = (words) => new Conversation(server.url, owner.token).say(words);
  assert.match((await say('What is the step limit of Archivist?')).text, /a limit of 7 steps/);
  const { calls } = await say('Set the step limit of Archivist to 20');
  assert.deepEqual(calls.at(-1).args, { agentId, maxSteps: 20 });
});
