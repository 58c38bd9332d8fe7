// The model-labelled requests in cases/, put to the planner on the demo. docs/evals.md has their format.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { as, mcpstack } from '../support/command.ts';
import { demoPassword, startDemo } from '../support/server.ts';

const folder = join(import.meta.dirname, 'cases');
const demo = await startDemo();
after(() => demo.kill());
const env = { ...as(await demo.signIn()), MCPSTACK_EVAL_PASSWORD: demoPassword };
const spec = `${demo.samplesUrl}/helpdesk/openapi.json`;

for (const file of readdirSync(folder)) {
  test(file, async () => {
    const run = await mcpstack(['eval', join(folder, file), '--spec', spec, '--json'], { env });
    assert(run.stdout, run.stderr);
    const failed = JSON.parse(run.stdout).cases.filter(({ passed }) => !passed);
    assert.deepEqual(
      failed.map(({ id, say, reason }) => `${id}, ${say.join(' → ')}: ${reason}`),
      [],
    );
    assert.equal(run.status, 0, run.stderr);
  });
}
