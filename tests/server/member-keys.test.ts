// A member's API keys and invitations end with the role that allowed them.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { as, mcpstack } from '../support/command.ts';
import { namesOf, redeemLink, startHost } from '../support/hosting.ts';

const { server, owner, addMember } = await startHost();
after(() => server.kill());

async function join(email, role = 'admin') {
  const client = await addMember(email, role);
  const { id } = await client.get('/me');
  return Object.assign(client, { id, path: `/members/${id}` });
}

async function newKey(maker, name, role) {
  const { id, key } = await maker.post('/api-keys', { name, role });
  return Object.assign(server.rest(key), { id, name });
}

async function working(...keys) {
  const answers = await Promise.all(keys.map((key) => key.send('GET', '/servers')));
  return namesOf(keys.filter((_, index) => answers[index].status === 200));
}

test('removing a member revokes their keys, and the keys that those made', async () => {
  const ada = await join('ada@example.test');
  const deploy = await newKey(ada, 'Deploy', 'admin');
  const child = await newKey(deploy, 'Child', 'admin');
  const grandchild = await newKey(child, 'Grandchild', 'viewer');
  await deploy.delete(`/api-keys/${child.id}`);
  const unrelated = await newKey(owner, 'Deploy', 'admin');
  assert.deepEqual(namesOf((await owner.get(`/api-keys?userId=${ada.id}`)).items), ['Deploy', 'Grandchild']);

  assert.deepEqual((await owner.delete(ada.path)).revokedKeys, ['Deploy', 'Grandchild']);
  assert.deepEqual(await working(deploy, grandchild), []);
  assert.deepEqual(await working(unrelated), ['Deploy']);
});

test('keys are kept by id, and the plan and the audit log say which', async () => {
  const bo = await join('bo@example.test');
  const keys = [
    await newKey(bo, 'CI', 'developer'),
    await newKey(bo, 'Status'),
    await newKey(bo, 'Laptop', 'admin'),
  ];
  const keeping = (...ids) => ids.flatMap((id) => ['--keep-key-ids', id]);
  const remove = (...flags) => mcpstack(['members', 'remove', bo.id, '--yes', ...flags], { env: as(owner) });

  assert.match((await remove(...keeping('key_typo'))).stderr, /made no API key with the id "key_typo"/);
  const { stdout: plan } = await remove('--dry-run', ...keeping(keys[0].id));
  assert.match(plan, /API key CI .* developer -> kept as developer/);
  assert.match(plan, /API key Laptop .* admin -> revoked/);
  assert.deepEqual(await working(...keys), ['CI', 'Status', 'Laptop']);

  assert.match((await remove(...keeping(keys[0].id, keys[1].id))).stdout, /Revoked keys +Laptop/);
  assert.deepEqual(await working(...keys), ['CI', 'Status']);
  const [{ changes }] = (await owner.get('/audit-events')).items;
  assert.deepEqual(
    changes.slice(1).map((change) => change.after),
    ['revoked', 'kept as developer', 'kept as viewer'],
  );
});

test('a lower role revokes the keys above it', async () => {
  const cy = await join('cy@example.test', 'owner');
  const keys = [
    await newKey(cy, 'Admin', 'admin'),
    await newKey(cy, 'Kept', 'admin'),
    await newKey(cy, 'CI', 'developer'),
  ];
  assert.deepEqual((await owner.patch(cy.path, { role: 'admin' })).revokedKeys, []);
  await owner.patch(cy.path, { role: 'developer', keepKeyIds: [keys[1].id] });
  assert.deepEqual(await working(...keys), ['Kept', 'CI']);

  await owner.patch(cy.path, { role: 'developer' });
  assert.deepEqual(await working(...keys), ['Kept', 'CI']);
});

test('a member who leaves, even through their own key, takes their keys along', async () => {
  const di = await join('di@example.test');
  const key = await newKey(di, 'Own', 'admin');
  await key.delete(di.path);
  assert.deepEqual(await working(key), []);
});

test('invitations do not come back with their maker', async () => {
  const eve = await join('eve@example.test', 'owner');
  const invite = async (maker, email, role) => (await maker.post('/invitations', { email, role })).url;
  const invited = async () => (await owner.get('/invitations')).items.map(({ email }) => email).sort();
  await invite(eve, 'a@example.test', 'owner');
  const link = await invite(eve, 'b@example.test', 'admin');
  await invite(await newKey(eve, 'Inviter', 'admin'), 'c@example.test', 'admin');
  await invite(owner, 'd@example.test', 'viewer');

  await owner.patch(eve.path, { role: 'admin' });
  await owner.patch(eve.path, { role: 'owner' });
  assert.deepEqual(await invited(), ['b@example.test', 'c@example.test', 'd@example.test']);

  await owner.delete(eve.path);
  await join('eve@example.test', 'owner');
  assert.deepEqual(await invited(), ['d@example.test']);
  await assert.rejects(redeemLink(server, link), /expired or was already used/);
});
