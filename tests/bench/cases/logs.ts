// Times every read that the API describes, with every filter. The dashboard's pages are made of these.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { startDemo } from '../../support/server.ts';
import { addLogRows } from '../support/demo-data.ts';
import { elapsedMs, median, repeat, residentKiB } from '../support/measure.ts';
import { options } from '../support/options.ts';
import { disposable } from '../support/programs.ts';
import { below, note } from '../support/report.ts';

const ids = { serverId: 'srv_helpdesk', gatewayId: 'gw_production', agentId: 'agt_triage' };

/** Each query that a choice of these parameters' values makes. */
function queriesOf(parameters, tool: string) {
  let queries = [{}];
  for (const { name, schema } of parameters) {
    const values = schema.enum ?? { tool: [tool, 'noSuchTool'], limit: [1000] }[name] ?? [];
    queries = queries.flatMap((query) => [query, ...values.map((value) => ({ ...query, [name]: value }))]);
  }
  return queries;
}

async function everyRead(owner) {
  const { tool } = (await owner.get(`/servers/${ids.serverId}/logs`)).items[0];
  const reads = [];
  for (const [pattern, { get }] of Object.entries((await owner.get('/openapi.json')).paths)) {
    const path = pattern.replace('/api/v1', '').replace(/{(\w+)}/g, (whole, name) => ids[name] ?? whole);
    // The export reads every row, and refuses this many.
    if (!get || path.includes('{') || path === '/logs/export') continue;
    for (const query of queriesOf(get.parameters ?? [], tool)) reads.push({ path, query });
  }
  return reads;
}

async function timeRead(owner, { path, query }) {
  const address = `${path}?${new URLSearchParams(query)}`;
  const headers = { authorization: `Bearer ${owner.token}` };
  const read = async () => {
    const response = await fetch(`${owner.url}/api/v1${address}`, { headers });
    assert.equal(response.status, 200, address);
    await response.arrayBuffer();
  };
  return { address, ms: median(await repeat(3, () => elapsedMs(read))) };
}

/** Checks the first page of each log against its filter, and gives the reads of the second. */
async function laterPages(owner, reads) {
  const later = [];
  for (const { path, query } of reads.filter((read) => read.path.endsWith('/logs') && !read.query.range)) {
    const page = await owner.get(`${path}?${new URLSearchParams(query)}`);
    for (const filter of ['status', 'tool'].filter((name) => query[name])) {
      assert.ok(page.items.every((row) => row[filter] === query[filter]));
    }
    if (page.nextCursor) later.push({ path, query: { ...query, cursor: page.nextCursor } });
  }
  return later;
}

async function measure(rows: number) {
  await using demo = disposable(await startDemo());
  const owner = await demo.signIn();
  const countRequests = async () => (await owner.get('/dashboard/analytics?range=30d')).totals.requests;
  const seeded = await countRequests();
  await addLogRows(demo, rows);
  assert.ok(Math.abs((await countRequests()) - seeded - rows) < seeded);

  const reads = await everyRead(owner);
  reads.push(...(await laterPages(owner, reads)));
  const times = await repeat(reads.length, (index) => timeRead(owner, reads[index]));
  const slowest = times.toSorted((a, b) => b.ms - a.ms).slice(0, 4);
  const size = `${rows.toLocaleString('en')} rows`;
  below(`${size}: the slowest of ${reads.length} reads`, slowest[0].ms, 25, 'ms');
  for (const { address, ms } of slowest) note(`  ${address}`, ms, 'ms');
  const memory = residentKiB(demo.pid) / 1024;
  note(`${size}: memory afterwards`, memory, 'MiB');
  await demo.kill();
  rmSync(demo.data, { recursive: true });
  return memory;
}

export default async function () {
  const memory = await repeat(options.logRows.length, (index) => measure(options.logRows[index]));
  if (memory.length > 1)
    below('Memory with the most rows, over that with the fewest', memory.at(-1) / memory[0], 1.25, 'times');
}
