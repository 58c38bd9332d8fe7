import { agentServers } from '../support/agent-servers.ts';
import { cpuMsOf, inParallel, takeTurns } from '../support/measure.ts';
import { startMock } from '../support/programs.ts';
import { compare, note } from '../support/report.ts';
import { checkedRun } from '../support/runs.ts';

function cpuPerRun(pace: 'burst' | 'paced', clients: number, runs: number) {
  return async ({ pid, chat }) =>
    (await cpuMsOf(pid, () => inParallel(clients, runs, () => checkedRun(chat, pace)))) / runs;
}

export default async function () {
  await using stack = new AsyncDisposableStack();
  const model = stack.use(await startMock('model'));
  const servers = {};
  for (const [name, start] of Object.entries(await agentServers(model))) {
    const server = stack.use(await start());
    await server.firstAnswer(() => checkedRun(server.chat, 'burst'));
    servers[name] = server;
  }

  const inBursts = cpuPerRun('burst', 8, 400);
  compare('Agent run, 200 chunks at once', await takeTurns(servers, inBursts, { warmUps: 2 }), 'ms', 5);
  const paced = await takeTurns(servers, cpuPerRun('paced', 32, 64), { rounds: 3 });
  compare('Agent run, 200 chunks 5 ms apart', paced, 'ms');

  const { pid, operatorChat } = servers['MCP Stack'];
  const { operator } = await takeTurns({ operator: { pid, chat: operatorChat } }, inBursts);
  note('Operator run with its tools, 200 chunks at once', operator, 'ms');
}
