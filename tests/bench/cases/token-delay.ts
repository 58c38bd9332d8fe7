import assert from 'node:assert/strict';
import { ourServer } from '../support/agent-servers.ts';
import { inParallel, median, percentile } from '../support/measure.ts';
import { startMock } from '../support/programs.ts';
import { below, note } from '../support/report.ts';
import { checkedRun, streamRun } from '../support/runs.ts';

const runs = 24;

export default async function () {
  await using model = await startMock('model');
  await using server = await (await ourServer(model))();
  await server.firstAnswer(() => checkedRun(server.chat, 'burst'));

  const delays: number[] = [];
  function noteDelays(delta: string) {
    const now = process.hrtime.bigint();
    for (const sent of delta.trim().split(' ')) delays.push(Number(now - BigInt(sent)) / 1e6);
  }
  await inParallel(8, runs, () => streamRun(server.chat, 'clock', noteDelays));
  assert.equal(delays.length, runs * 200);

  note('Delay of a token, median', median(delays), 'ms');
  below('Delay of a token, 99th percentile', percentile(delays, 0.99), 5, 'ms');
  note('Delay of a token, longest', Math.max(...delays), 'ms');
}
