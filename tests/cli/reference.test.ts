import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { mcpstack } from '../support/command.ts';

test('docs/reference.md is what `mcpstack reference` prints', async () => {
  const { stdout } = await mcpstack(['reference']);
  assert.match(stdout, /`GET \/gateways\/\{gatewayId\}` \| `gateways get` \| `mcpstackGetGateway` \| `gatewayId`/);
  assert.equal(await readFile(new URL('../../docs/reference.md', import.meta.url), 'utf8'), stdout);
});
