import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { promisify } from 'node:util';
import { startServer, temporaryFolder } from '../support/server.ts';

const suite = join(import.meta.dirname, '../../node_modules/.bin/conformance');
const expectedFailures = join(import.meta.dirname, 'conformance-expected-failures.yml');
const scenarios = {
  '2025-11-25': ['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'],
  '2026-07-28': [
    'tools-list',
    'dns-rebinding-protection',
    'http-header-validation',
    'server-sse-multiple-streams',
    'input-required-result-unsupported-methods',
    'server-stateless',
    'caching',
  ],
};

const server = await startServer();
after(() => server.kill());

for (const [revision, names] of Object.entries(scenarios)) {
  describe(`MCP ${revision}`, { concurrency: 2 }, () => {
    for (const scenario of names) {
      test(scenario, async () => {
        const args = [suite, 'server', '--url', `${server.url}/mcp/srv_docs`, '--spec-version', revision];
        args.push('--scenario', scenario, '--expected-failures', expectedFailures);
        const run = promisify(execFile)(process.execPath, args, { cwd: temporaryFolder() });
        const { stdout } = await run.catch((error) => assert.fail(error.stdout + error.stderr));
        assert.match(stdout, /Passed: [1-9]/);
      });
    }
  });
}
