// Tests the server's tarball, unpacked somewhere else.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { Conversation } from '../support/conversation.ts';
import { printedSetupLink, redeemLink } from '../support/hosting.ts';
import { freePortPair, Server, temporaryFolder } from '../support/server.ts';

const packer = join(import.meta.dirname, '../../packaging/server.ts');
const tarball = execFileSync(process.execPath, [packer, temporaryFolder()], { encoding: 'utf8' }).trim();
const folder = temporaryFolder();
execFileSync('tar', ['--extract', '--file', tarball, '--directory', folder, '--strip-components=1']);

const server = await new Server([join(folder, 'bin/mcpstack'), 'serve'], await freePortPair(), {}).start();
after(() => server.kill());

test('it makes an approved change, with nothing loaded from the toolchain', async () => {
  const details = { email: 'owner@example.test', organizationName: 'Ours' };
  const owner = await redeemLink(server, await printedSetupLink(server), details);

  const conversation = new Conversation(server.url, owner.token);
  const { interrupts } = await conversation.say('Create a Gateway called Packaged');
  await conversation.decide(interrupts, { approved: true });
  assert.equal((await owner.get('/gateways')).items[0].name, 'Packaged');

  const mapped = readFileSync(`/proc/${server.pid}/maps`, 'utf8');
  assert(mapped.includes(join(folder, 'lib/libsqlite3')));
  assert(!mapped.includes(process.env.MCPSTACK_TOOLCHAIN));
});

test('its notices cover native, WASM and web code', () => {
  const notices = readFileSync(join(folder, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const expected of [/^openssl /m, /^rapidjson /m, /^marked /m, /SIL OPEN FONT LICENSE/])
    assert.match(notices, expected);
});
