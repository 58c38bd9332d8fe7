// Tests the limits on wrong passwords. The tests act as a trusted proxy, so that they can come from many
// addresses.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { after, test } from 'node:test';
import { password } from '../support/hosting.ts';
import { install } from '../support/installation.ts';
import { isSanitized, statusKiB, watchGrowth } from '../support/memory.ts';

const { server, founder, join } = await install();
after(() => server.kill());
const flags = ['--rate-limit', '1200', '--trusted-proxy', '127.0.0.1'];
await server.restart({ flags });

let addresses = 0;
const newAddress = () => ({ 'x-forwarded-for': `2001:db8:${++addresses}::1` });
const signIn = (email, headers, guess = password) =>
  server.rest().send('POST', '/sessions', { email, password: guess }, headers);
const sendMany = (count, send) => Promise.all(Array.from({ length: count }, send));
const statusesOf = (answers) => new Set(answers.map(({ status }) => status));

/** Uses up the guesses that unknown clients have at an account, and returns the refusal that follows. */
async function exhaust(guess) {
  assert.deepEqual(statusesOf(await sendMany(30, guess)), new Set([401]));
  const { status, body } = await guess();
  return `${status} ${body.error.message}`;
}
const exhaustSignIn = (email) => exhaust(() => signIn(email, newAddress(), 'a guess'));

test('many addresses share one allowance, and an address or browser that has signed in keeps its own', async () => {
  const { email } = await join('ada@example.test', 'viewer');
  const office = newAddress();
  const { headers } = await signIn(email, { ...office, origin: server.url });
  const [cookie] = headers.getSetCookie()[1].split(';');
  await server.restart();

  const refusal = await exhaustSignIn(email);
  assert.match(refusal, /^429 .* 30 password attempts an hour/);
  assert.equal(await exhaustSignIn('nobody@example.test'), refusal);
  assert.equal((await signIn(` ${email.toUpperCase()}`, newAddress())).status, 429);
  assert.equal((await signIn(email, { ...newAddress(), cookie: 'mcpstack_browser=made-up' })).status, 429);

  assert.equal((await signIn(email, office)).status, 200);
  assert.equal((await signIn(email, { ...newAddress(), cookie })).status, 200);
  assert(statusesOf(await sendMany(20, () => signIn(email, office, 'a guess'))).has(429));
  assert.equal((await signIn(email, { ...office, cookie })).status, 200);
});

test('right passwords from new places leave the shared allowance whole', async () => {
  const { email } = await join('desk@example.test', 'viewer');
  assert.deepEqual(statusesOf(await sendMany(5, () => signIn(email, newAddress()))), new Set([200]));
  assert.match(await exhaustSignIn(email), /^429 /);
});

test('a reset link still works, and a new password makes strangers of those who knew the old one', async () => {
  const { email, id } = await join('ben@example.test', 'viewer');
  const [former, home] = [{}, newAddress()];
  await exhaustSignIn(email);
  assert.equal((await signIn(email, former)).status, 200);

  const { url } = await founder.post(`/members/${id}/password-reset`);
  const chosen = { token: url.split('#')[1], password: 'a password of his own' };
  assert.equal((await server.rest().send('POST', '/links/redeem', chosen, home)).status, 200);
  assert.equal((await signIn(email, former, chosen.password)).status, 429);
  assert.equal((await signIn(email, home, chosen.password)).status, 200);
});

test("guesses through an invitation count toward the account's allowance", async () => {
  const { email } = await join('cleo@example.test', 'viewer');
  const other = await founder.post('/organizations', { name: 'Other' });
  const { url } = await founder.post('/invitations', { email, role: 'viewer', organizationId: other.id });
  const guess = { token: url.split('#')[1], password: 'a guess' };
  assert.match(await exhaust(() => server.rest().send('POST', '/links/redeem', guess, newAddress())), /^429 /);
  assert.equal((await signIn(email, newAddress())).status, 429);
});

test('a flood of sign-ins takes the memory of four hashes, and a known address gets through it', async () => {
  const { email } = await join('dev@example.test', 'viewer');
  const assertPeakBelow = watchGrowth(server.pid, 'VmHWM');
  const flood = sendMany(200, (_, index) => signIn(`user${index}@example.test`, newAddress()));
  assert.equal((await signIn(email, {})).status, 200);
  assert.deepEqual(statusesOf(await flood), new Set([401, 503]));
  assertPeakBelow(5 * 64);
});

test('a lack of memory is not called a wrong password', { skip: isSanitized }, async () => {
  const { email } = await join('eve@example.test', 'viewer');
  execFileSync('prlimit', [
    `--pid=${server.pid}`,
    `--data=${(statusKiB(server.pid, 'VmData') + 32 * 1024) * 1024}`,
  ]);
  assert.equal((await signIn(email, {})).status, 500);
  await server.printed(/not enough memory to check a password/);
});
