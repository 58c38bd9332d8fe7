import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { startHost } from '../../support/hosting.ts';
import { generateSpec } from '../support/inputs.ts';
import { elapsedMs, takeTurns } from '../support/measure.ts';
import { options } from '../support/options.ts';
import { disposable, startMock } from '../support/programs.ts';
import { below, figure } from '../support/report.ts';

export default async function () {
  await using upstream = await startMock('upstream');
  const host = await startHost(upstream.host);
  await using server = disposable(host.server);
  const openApiSpec = options.spec ? readFileSync(options.spec, 'utf8') : generateSpec(1100, upstream.url);
  const tools = await server.mcp(host.owner.token);
  const ways = {
    REST: (settings) => host.owner.post('/servers', settings),
    MCP: (settings) => tools.call('mcpstackCreateMcpServer', settings),
  };

  async function timeImport(create) {
    let created = {};
    const elapsed = await elapsedMs(async () => {
      created = await create({ name: 'Imported', openApiSpec, baseUrl: upstream.url });
    });
    assert.ok(created.toolCount > 0);
    await host.owner.delete(`/servers/${created.id}`);
    return elapsed;
  }
  const megabytes = figure(Buffer.byteLength(openApiSpec) / 1e6);
  for (const [way, elapsed] of Object.entries(await takeTurns(ways, timeImport))) {
    below(`Importing ${megabytes} MB of OpenAPI through ${way}`, elapsed, 500, 'ms');
  }
}
