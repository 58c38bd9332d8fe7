// Tests a system clock that is set back, as when time synchronization corrects it.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ownerEmail, password, startHostWith } from '../support/hosting.ts';
import { isSanitized } from '../support/memory.ts';
import { temporaryFolder } from '../support/server.ts';
import { Visitor } from '../support/visitor.ts';

test('a clock that is set back an hour refuses nobody', { skip: isSanitized }, async (t) => {
  const switchFile = join(temporaryFolder(), 'set-back');
  const library = join(import.meta.dirname, '../../build/native/tests/libclock_set_back.so');
  const env = { LD_PRELOAD: library, CLOCK_SET_BACK_FILE: switchFile };
  const { server, owner } = await startHostWith({ flags: ['--rate-limit', '1200'], env });
  t.after(() => server.kill());

  /** Makes one request under each rate limit, and returns the time on the server's clock. */
  async function useEverything() {
    assert.match((await new Visitor(server.url).ask('Hello')).text, /^Hello!/);
    await assert.rejects(server.signIn(ownerEmail, 'a wrong password'), /unauthenticated/);
    const client = JSON.stringify({ redirect_uris: ['http://127.0.0.1:1234/callback'] });
    assert.equal((await fetch(`${server.url}/oauth/register`, { method: 'POST', body: client })).status, 201);
    return Date.parse((await owner.post('/gateways', { name: 'Gateway' })).createdAt);
  }

  const before = await useEverything();
  writeFileSync(switchFile, '');
  assert((await useEverything()) < before);
  await server.signIn(ownerEmail, password);
});
