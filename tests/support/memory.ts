// Measures how much memory a process takes.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

/** Memory is not measured under a sanitizer, whose own use is several times the program's. */
export const isSanitized = process.env.MCPSTACK_SANITIZED === '1';

/** Reads a line of /proc/PID/status. VmRSS is the resident memory, and VmHWM is its peak. */
export function statusKiB(pid: number, line: string) {
  return Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(new RegExp(`${line}:\\s*(\\d+)`))[1]);
}

/** Returns a function that fails if the process has since grown by `mostMiB` or more. */
export function watchGrowth(pid: number, line = 'VmRSS') {
  const before = statusKiB(pid, 'VmRSS');
  return (mostMiB: number) => {
    const growth = (statusKiB(pid, line) - before) / 1024;
    assert.ok(isSanitized || growth < mostMiB, `The server grew by ${growth} MiB`);
  };
}
