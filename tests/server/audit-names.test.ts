// Tests that every entry of the audit log names its target, even after the target is deleted.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { readCsv } from '../support/csv.ts';
import { founderEmail, install } from '../support/installation.ts';

const { server, founder, organizationId, api, join, createServer } = await install();
after(() => server.kill());

test('the list and the export name every kind of target, deleted or not', async () => {
  const member = await join('member@example.test', 'viewer');
  const resources = {
    servers: await createServer('Notes'),
    agents: await founder.post('/agents', { name: 'Helper' }),
    gateways: await founder.post('/gateways', { name: 'Edge' }),
  };
  for (const [kind, { id }] of Object.entries(resources)) {
    await founder.put(`/resource-grants/${id}/${member.id}`, {});
    await founder.delete(`/resource-grants/${id}/${member.id}`);
    await founder.delete(`/${kind}/${id}`);
  }
  const key = await founder.post('/api-keys', { name: 'CI' });
  await founder.delete(`/api-keys/${key.id}`);
  const model = await founder.post('/models', {
    model: 'openai:small',
    address: api.url,
    apiKey: 'not-a-real-key',
  });
  await founder.delete(`/models/${model.id}`);
  await founder.post('/invitations', { email: 'guest@example.test', role: 'viewer' });
  const [invitation] = (await founder.get('/invitations')).items;
  await founder.delete(`/invitations/${invitation.id}`);
  await founder.delete(`/members/${member.id}`);

  const names = {
    ...Object.fromEntries([...Object.values(resources), key, model].map(({ id, name }) => [id, name])),
    [organizationId]: 'First',
    [(await founder.get('/me')).id]: founderEmail,
    [member.id]: member.email,
    [invitation.id]: invitation.email,
  };
  const { items } = await founder.get('/audit-events');
  for (const events of [items, readCsv(await founder.get('/audit-events/export'))]) {
    assert.deepEqual(new Set(events.map(({ targetId }) => targetId)), new Set(Object.keys(names)));
    for (const { targetId, targetName, summary } of events) {
      assert.equal(targetName, names[targetId], summary);
      assert.doesNotMatch(summary, /\b(srv|agt|gw|usr|key|org|mdl|inv)_/);
    }
  }
});

test('an entry keeps the name of its time', async () => {
  const { id } = await founder.post('/agents', { name: 'Before' });
  await founder.patch(`/agents/${id}`, { name: 'After' });
  const { items } = await founder.get(`/audit-events?resourceId=${id}`);
  assert.deepEqual(
    items.map(({ targetName }) => targetName),
    ['After', 'Before'],
  );
});
