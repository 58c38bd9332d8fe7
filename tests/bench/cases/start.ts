import { agentServers } from '../support/agent-servers.ts';
import { takeTurns } from '../support/measure.ts';
import { startMock } from '../support/programs.ts';
import { compare } from '../support/report.ts';
import { checkedRun } from '../support/runs.ts';

async function msToFirstAnswer(start) {
  const began = performance.now();
  await using server = await start();
  await server.firstAnswer(() => checkedRun(server.chat, 'burst'));
  return performance.now() - began;
}

export default async function () {
  await using model = await startMock('model');
  const figures = await takeTurns(await agentServers(model), msToFirstAnswer);
  compare('Start to a finished run, with existing data', figures, 'ms', 5);
}
