// Times every operation that the API describes, through each transport that has it.
import assert from 'node:assert/strict';
import { allowing } from '../../support/hosting.ts';
import { startDemo } from '../../support/server.ts';
import { isTool, routesOf, transports } from '../../support/transports.ts';
import { addLogRows, liftLimits } from '../support/demo-data.ts';
import { generateSpec } from '../support/inputs.ts';
import { inParallel, median, repeat } from '../support/measure.ts';
import { disposable, startMock } from '../support/programs.ts';
import { figure } from '../support/report.ts';
import { streamRun } from '../support/runs.ts';
import { sweepArguments } from '../support/sweep-arguments.ts';

const sizes = {
  small: { specResources: 5, others: 0, logRows: 0 },
  large: { specResources: 500, others: 300, logRows: 100_000 },
};

/** Adds `count` more of everything that has a list, and ten times as many conversations. */
async function crowd(owner, count: number, upstreamUrl: string) {
  const openApiSpec = generateSpec(5, upstreamUrl);
  await repeat(count, async (index) => {
    const name = `Other ${index}`;
    const { id } = await owner.post('/servers', { name, openApiSpec });
    await owner.put(`/servers/${id}/gateway`, { gatewayId: 'gw_production' });
    await owner.post('/agents', { name, serverIds: [id] });
    await owner.post('/gateways', { name });
    await owner.post('/api-keys', { name });
    await owner.post('/invitations', { email: `other${index}@example.test`, role: 'viewer' });
  });
  const chat = {
    url: `${owner.url}/api/v1/agents/agt_triage/ag-ui`,
    headers: { authorization: `Bearer ${owner.token}` },
  };
  await inParallel(8, count * 10, () => streamRun(chat, 'Hello'));
}

/** For each operation, the median milliseconds of each transport. */
async function sweep({ specResources, others, logRows }, upstream) {
  await using demo = disposable(await startDemo({ flags: allowing(upstream.host) }));
  const owner = await demo.signIn();
  await liftLimits(owner);
  await addLogRows(demo, logRows);
  await crowd(owner, others, upstream.url);
  const { ids, more } = await sweepArguments(demo, owner, generateSpec(specResources, upstream.url), upstream.url);

  async function timeCall(route, way: string) {
    const inPath = [...route.path.matchAll(/{(\w+)}/g)].map(([, name]) => [name, ids[name]]);
    const args = { ...Object.fromEntries(inPath), ...(await more[route.name]?.()) };
    const caller = route.name === 'signOut' ? await demo.signIn() : owner;
    const start = performance.now();
    const result = await transports[way](caller, route, args).catch((cause) => {
      throw new Error(`${route.name} failed through ${way}.`, { cause });
    });
    return { ms: performance.now() - start, result };
  }

  const times = {};
  for (const route of (await routesOf(owner)).values()) {
    const ways = ['REST', isTool(route.name) && 'MCP', route.command && 'CLI'].filter(Boolean);
    const calls = await repeat(ways.length, (index) => repeat(3, () => timeCall(route, ways[index])));
    const identities = calls.flat().map(({ result }) => [result.id, result.items?.length].join());
    assert.ok(route.method !== 'GET' || new Set(identities).size === 1, `The answers of ${route.name} differ.`);
    times[route.name] = Object.fromEntries(
      ways.map((way, index) => [way, median(calls[index].map(({ ms }) => ms))]),
    );
  }
  return times;
}

export default async function () {
  await using upstream = await startMock('upstream');
  const small = await sweep(sizes.small, upstream);
  const large = await sweep(sizes.large, upstream);

  const ways = Object.keys(transports);
  const printRow = (name: string, cells: string[]) =>
    console.log(`  ${name.padEnd(44)}${cells.map((cell) => cell.padStart(11)).join('')}`);
  const cellsOf = (times) => ways.map((way) => (times[way] ? figure(times[way]) : '-'));
  printRow(
    'Milliseconds, slowest first',
    Object.keys(sizes).flatMap((size) => ways.map((way) => `${size} ${way}`)),
  );
  for (const name of Object.keys(large).toSorted((a, b) => large[b].REST - large[a].REST)) {
    printRow(name, [...cellsOf(small[name]), ...cellsOf(large[name])]);
  }
}
