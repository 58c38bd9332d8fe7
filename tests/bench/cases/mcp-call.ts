import assert from 'node:assert/strict';
import { join } from 'node:path';
import { startDemo } from '../../support/server.ts';
import { connectToTools, openSession } from '../support/mcp.ts';
import { cpuMsOf, inParallel, repeat, takeTurns } from '../support/measure.ts';
import { disposable, launchScript, peersFolder } from '../support/programs.ts';
import { compare } from '../support/report.ts';

const connections = 16;
const calls = 40_000;
const gatewayId = 'gw_production';

async function microsPerCall({ pid, url, headers, flush }) {
  const clients = await repeat(connections, () => connectToTools(url, headers));
  const cpuMs = await cpuMsOf(pid, async () => {
    await inParallel(connections, calls, async (client) => {
      assert.equal((await clients[client].call('mcpstackGetGateway', { gatewayId })).id, gatewayId);
    });
    await flush?.();
  });
  for (const client of clients) client.close();
  return (cpuMs * 1000) / calls;
}

export default async function () {
  await using demo = disposable(await startDemo({ flags: ['--log-level', 'info'] }));
  await using peer = await launchScript(join(peersFolder, 'mcp-sdk.js'));
  const owner = await demo.signIn();
  const url = `${demo.url}/mcp/srv_operations`;
  // Reading the log stores what is pending, so that its cost is counted.
  const flush = () => owner.get('/servers/srv_operations/logs?limit=1');
  const servers = {
    'MCP Stack': { pid: demo.pid, url, headers: await openSession(url, owner.token), flush },
    'official SDK': { ...peer, headers: await peer.firstAnswer(() => openSession(peer.url)) },
  };
  compare('MCP tools/call of mcpstackGetGateway', await takeTurns(servers, microsPerCall), 'µs', 2);
}
