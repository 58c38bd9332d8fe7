import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Server } from '../../support/server.ts';
import { buildFolder } from './programs.ts';

/** Stops the demo, adds rows of the last 29 days to its request log, and starts it again. */
export async function addLogRows(demo: Server, rows: number) {
  const filler = join(buildFolder, 'native/tests/bench/fill-logs');
  await demo.kill('SIGTERM');
  await promisify(execFile)(filler, [join(demo.data, 'mcpstack.db'), 'org_acme', String(rows)]);
  await demo.start();
}
