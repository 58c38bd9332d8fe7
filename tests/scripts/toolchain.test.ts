// How ./run gets its toolchain, with stand-ins for the installers and for micromamba's release page.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { listen, temporaryFolder } from '../support/server.ts';

const run = join(import.meta.dirname, '../../run');
const sha256 = (text) => createHash('sha256').update(text).digest('hex');

/** An installer whose toolchain has one program, which prints who installed it and how. */
const installer = (name) => `#!/usr/bin/env bash
mkdir -p "$4/bin"
echo "echo ${name} $1 $7" > "$4/bin/whose"
chmod +x "$4/bin/whose"
`;

/** A machine with an empty cache, and only the installers named. Gives a function that runs `whose` on it. */
function machine(installers, releases = '') {
  const bin = temporaryFolder();
  for (const tool of 'bash chmod curl cut dirname mkdir mv rm sed sha256sum touch uname'.split(' ')) {
    symlinkSync(execFileSync('bash', ['-c', `type -P ${tool}`], { encoding: 'utf8' }).trim(), join(bin, tool));
  }
  for (const name of installers) writeFileSync(join(bin, name), installer(name), { mode: 0o755 });
  const env = { PATH: bin, XDG_CACHE_HOME: temporaryFolder(), MCPSTACK_MICROMAMBA_RELEASES: releases };
  return async () => (await promisify(execFile)(run, ['exec', 'whose'], { env })).stdout.trim();
}

async function releasePage(checksum) {
  const requests = [];
  const { url } = await listen((request, response) => {
    requests.push(request.url);
    response.end(request.url.endsWith('.sha256') ? `${checksum}\n` : installer('downloaded'));
  });
  return { url, requests };
}

test('an installer that is there is used, the lightest first', async () => {
  assert.equal(await machine(['conda', 'mamba', 'micromamba'])(), 'micromamba create conda-forge');
  assert.equal(await machine(['conda', 'mamba'])(), 'mamba create conda-forge');
  assert.equal(await machine(['conda'])(), 'conda create conda-forge');
});

test('without one, micromamba is downloaded, once', async () => {
  const { url, requests } = await releasePage(sha256(installer('downloaded')));
  const whose = machine([], url);
  assert.equal(await whose(), 'downloaded create conda-forge');
  await whose();
  assert.equal(requests.length, 2);
  assert.match(requests[0], /^\/[\d.]+-\d+\/micromamba-linux-(64|aarch64)$/);
});

test('a download that does not match its checksum is not run', async () => {
  const { url } = await releasePage(sha256('something else'));
  await assert.rejects(machine([], url)(), /does not match its published checksum/);
});

test('a failed download names its address', async () => {
  const { url } = await listen((_request, response) => response.writeHead(404).end());
  await assert.rejects(machine([], url)(), new RegExp(`could not download ${url}`));
});
