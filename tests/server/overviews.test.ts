// Tests that reads across all servers agree with the reads of each server.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { startDemo } from '../support/server.ts';

const demo = await startDemo();
after(() => demo.kill());
const owner = await demo.signIn();
const servers = (await owner.get('/servers')).items.filter(({ kind }) => kind !== 'built_in');

async function everyItem(path, limit = 1000) {
  const items = [];
  let cursor = '';
  do {
    const page = await owner.get(`${path}&limit=${limit}${cursor && `&cursor=${encodeURIComponent(cursor)}`}`);
    items.push(...page.items);
    cursor = page.nextCursor;
  } while (cursor);
  return items;
}

async function merged(path) {
  const lists = await Promise.all(servers.map(({ id }) => everyItem(`/servers/${id}${path}`)));
  return lists.flat().sort((left, right) => Date.parse(right.at) - Date.parse(left.at) || right.id - left.id);
}

const ids = (items) => items.map(({ id }) => id);

test('the request log of all servers loses and repeats nothing across pages', async () => {
  const all = await everyItem('/logs?status=error', 7);
  // The demo keeps making calls, so newer rows are left out of the comparison.
  const newest = Math.max(...ids(all));
  assert.deepEqual(
    ids(all),
    ids(await merged('/logs?status=error')).filter((id) => id <= newest),
  );
  assert(new Set(all.map(({ serverId }) => serverId)).size > 1);
});

test("the deployments of all servers are the organization's own, and name their server", async () => {
  const all = await everyItem('/deployments?', 2);
  assert.deepEqual(ids(all), ids(await merged('/deployment/operations?')));
  assert.deepEqual(new Set(all.map(({ serverName }) => serverName)), new Set(servers.map(({ name }) => name)));
});

test("the organization's model usage is the sum of its agents'", async () => {
  const { totals, byDay } = await owner.get('/usage');
  const agents = await Promise.all(
    (await owner.get('/agents')).items.map(({ id }) => owner.get(`/agents/${id}/usage`)),
  );
  const calls = (spends) => spends.reduce((sum, { modelCalls }) => sum + modelCalls, 0);
  assert(totals.modelCalls > 0);
  assert.equal(calls(agents.map((usage) => usage.totals)), totals.modelCalls);
  assert.equal(calls(byDay), totals.modelCalls);
  assert.equal((await (await demo.signIn('viewer@acme.test')).get('/usage')).totals.costUsd, undefined);
});
