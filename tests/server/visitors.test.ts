// Tests what the visitors of an embedded agent can reach, with a model that does whatever it is told.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { eventsOf } from '../support/conversation.ts';
import { secondsFromNow, signToken, startEmbedding } from '../support/embedding.ts';
import { specOf } from '../support/upstream.ts';

const { server, owner, model, api, key, addMember, hostNotes, newAgent, offeredTools } = await startEmbedding();
after(() => server.kill());

const usualAccess = { getStatus: 'open', listNotes: 'read', addNote: 'write' };
const approve = { approved: true };
const hello = { messages: [{ id: 'm', role: 'user', content: 'Hello' }] };

async function notesAgent(access = usualAccess) {
  const hosted = await hostNotes();
  return { hosted, agent: await newAgent(hosted.id, access) };
}

function call(visit, ...calls) {
  model.play(calls, 'Done.');
  return visit.say('Go on');
}

test("two tenants cannot read each other's data, though their users share a subject", async () => {
  const { agent } = await notesAgent();
  const north = await agent.visitAs({ org_id: 'north' });
  const south = await agent.visitAs({ org_id: 'south' });
  assert.deepEqual(JSON.parse((await call(north, ['listNotes'])).results[0]), { notes: ['Northern secret'] });
  assert.deepEqual(JSON.parse((await call(south, ['listNotes'])).results[0]), { notes: ['Southern secret'] });
  assert.doesNotMatch(JSON.stringify(model.requests), /Northern/);

  const listed = async (visit, query = '') =>
    (await (await visit.send('GET', `/threads${query}`)).json()).items.map(({ id }) => id);
  assert.deepEqual(await listed(south), [south.threadId]);
  assert.deepEqual(await listed(south, '?search=Go'), [south.threadId]);
  assert.deepEqual(await listed(south, '?search=Northern'), []);
});

test('an embed key alone reaches only the reads that are public', async () => {
  const { agent } = await notesAgent();
  const turn = await call(
    agent.visit(),
    ['listNotes'],
    ['addNote', { text: 'x' }],
    ['mcpstackListAgents'],
    ['getStatus'],
  );
  assert.deepEqual(offeredTools(), ['getStatus']);
  assert.deepEqual(turn.interrupts, []);
  assert.deepEqual(
    api.received.map(({ url }) => url),
    ['/status'],
  );
});

test('userIdentity grants nothing', async () => {
  const { agent } = await notesAgent();
  const ada = await agent.visitAs();
  await call(ada, ['listNotes']);
  api.received.length = 0;

  const props = { userIdentity: { subject: 'ada', organizationId: 'north', email: 'owner@hosting.test' } };
  await call(agent.visit({ props }), ['listNotes']);
  assert.deepEqual(api.received, []);
  assert.equal(
    (await agent.visit({ threadId: ada.threadId }).post({ ...hello, forwardedProps: props })).status,
    404,
  );
  const ben = await agent.visitAs({ sub: 'ben', org_id: 'south' }, { props });
  assert.match((await call(ben, ['listNotes'])).results[0], /Southern secret/);
});

test("nobody reads, continues or changes another's thread", async () => {
  const { hosted, agent } = await notesAgent();
  const ada = await agent.visitAs();
  const { interrupts } = await call(ada, ['addNote', { text: 'Private' }]);
  const { threadId } = ada;
  const thread = `/threads/${threadId}`;
  const resume = [{ interruptId: interrupts[0].id, status: 'resolved', payload: approve }];
  const otherAgent = await newAgent(hosted.id, usualAccess);

  for (const [who, other] of Object.entries({
    anonymous: agent.visit({ threadId }),
    colleague: await agent.visitAs({ sub: 'ben' }, { threadId }),
    namesake: await agent.visitAs({ org_id: 'south' }, { threadId }),
    'the same user of another agent': await otherAgent.visitAs({}, { threadId }),
    owner: agent.visit({ threadId, bearer: owner.token, origin: server.url }),
  })) {
    for (const response of [
      await other.attach(),
      await other.post(hello),
      await other.post({ resume }),
      await other.stop(),
      await other.send('PATCH', thread, { title: 'Mine' }),
      await other.send('POST', `${thread}/feedback`, { messageId: ada.client.messages[1].id, rating: 'up' }),
      await other.send('DELETE', thread),
    ]) {
      assert.ok([403, 404].includes(response.status), `${who}: ${response.status} for ${response.url}`);
    }
  }
  assert.deepEqual(api.received, []);
  assert.match(JSON.stringify(await eventsOf(await ada.attach())), /Private/);
});

test("an anonymous thread's id is never listed, to visitors or to members", async () => {
  const { agent } = await notesAgent();
  const visit = agent.visit();
  await call(visit, ['getStatus']);
  const { items } = await owner.get(`${agent.path}/conversations`);
  const shown = [
    await (await agent.visit().send('GET', '/threads')).text(),
    JSON.stringify([
      items,
      await owner.get(`${agent.path}/conversations/${items[0].id}`),
      await owner.get('/logs'),
    ]),
    server.output,
  ];
  assert.ok(!shown.join().includes(visit.threadId));
});

test('a write is held with labelled arguments, runs once, and has no Undo', async () => {
  const { hosted, agent } = await notesAgent();
  const ada = await agent.visitAs();
  const { interrupts } = await call(ada, ['addNote', { text: 'Call back' }]);
  assert.deepEqual(interrupts[0].metadata.plan.changes, [{ label: 'Text', after: 'Call back' }]);
  assert.deepEqual(api.received, []);

  await ada.decide(interrupts, approve);
  const { metadata } = ada.events.findLast(({ type }) => type === 'TOOL_CALL_RESULT');
  assert.equal(metadata.receipt.undo, undefined);
  const undone = await ada.send('POST', `/threads/${ada.threadId}/undo`, { toolCallId: interrupts[0].toolCallId });
  assert.match((await undone.json()).error.message, /cannot be undone/);
  await eventsOf(
    await ada.post({ resume: [{ interruptId: interrupts[0].id, status: 'resolved', payload: approve }] }),
  );
  assert.deepEqual(hosted.notes.north, ['Northern secret', 'Call back']);
});

test('a GET that nobody confirmed is held too, and a declined call is not made', async () => {
  const { agent } = await notesAgent({ listNotes: 'write' });
  const ada = await agent.visitAs();
  const { interrupts } = await call(ada, ['listNotes']);
  assert.equal(interrupts.length, 1);
  await ada.decide(interrupts, { approved: false });
  assert.deepEqual(api.received, []);
});

test('a token that expires during an approval is renewed, and the write runs once', async () => {
  const { hosted, agent } = await notesAgent();
  const ada = await agent.visitAs();
  const { interrupts } = await call(ada, ['addNote', { text: 'After lunch' }]);

  ada.headers['x-mcpstack-app-token'] = await signToken(key, { exp: secondsFromNow(-60) });
  await assert.rejects(ada.decide(interrupts, approve), /401.*has expired/s);
  assert.deepEqual(api.received, []);

  ada.headers['x-mcpstack-app-token'] = await signToken(key);
  assert.equal((await ada.decide(interrupts, approve)).text.trim(), 'Done.');
  assert.deepEqual(hosted.notes.north, ['Northern secret', 'After lunch']);
});

const withdrawals = {
  disabled: ({ hosted }) =>
    owner.patch(`${hosted.path}/tools`, { toolNames: ['listNotes', 'addNote'], enabled: false }),
  'taken away': ({ agent }) => owner.patch(agent.path, { tools: [] }),
  'deleted with its server': ({ hosted }) => owner.delete(hosted.path),
  'moved by a refresh': ({ hosted }) => {
    const spec = specOf({ 'listNotes GET /purge': {}, 'addNote POST /payouts': {} }, api.url);
    return owner.post(`${hosted.path}/refresh`, { openApiSpec: JSON.stringify(spec) });
  },
};

for (const [how, withdraw] of Object.entries(withdrawals)) {
  test(`an approval does not reach a tool that was ${how}`, async () => {
    const setting = await notesAgent();
    const ada = await setting.agent.visitAs();
    const { interrupts } = await call(ada, ['addNote', { text: 'Too late' }]);
    await withdraw(setting);
    await ada.decide(interrupts, approve);
    assert.deepEqual(api.received, []);
  });

  test(`a run under way does not reach a read that was ${how}`, async () => {
    const setting = await notesAgent();
    api.routes['/status'] = async (_, response) => {
      await withdraw(setting);
      response.end('fine');
    };
    model.play([['getStatus']], [['listNotes']], 'Done.');
    await (await setting.agent.visitAs()).say('Go on');
    delete api.routes['/status'];
    assert.deepEqual(
      api.received.map(({ url }) => url),
      ['/status'],
    );
  });
}

test('a new embed key ends a run under way', async () => {
  const { agent } = await notesAgent();
  api.routes['/status'] = async (_, response) => {
    await owner.post(`${agent.path}/embed-key`);
    response.end('fine');
  };
  model.play([['getStatus']], [['listNotes']], 'Done.');
  await assert.rejects((await agent.visitAs()).say('Go on'), /embed key or app auth has changed/);
  delete api.routes['/status'];
  assert.equal(api.received.length, 1);
});

test("viewers cannot read customers' transcripts, and developers can", async () => {
  const { agent } = await notesAgent();
  model.play('Noted.');
  await (await agent.visitAs()).say('My diagnosis is private');
  const viewer = await addMember('viewer@hosting.test', 'viewer');
  const developer = await addMember('developer@hosting.test', 'developer');

  const list = `${agent.path}/conversations`;
  const transcript = `${list}/${(await developer.get(list)).items[0].id}`;
  assert.match(JSON.stringify(await developer.get(transcript)), /diagnosis/);
  await assert.rejects(viewer.get(list), /permission_denied/);
  await assert.rejects(viewer.get(transcript), /permission_denied/);
  for (const path of ['/conversations', '/dashboard/analytics', '/logs', agent.path]) {
    assert.doesNotMatch(JSON.stringify(await viewer.get(path)), /diagnosis/, path);
  }
});

test("a viewer in the playground cannot make a write that the server's own URL would refuse", async () => {
  const { agent } = await notesAgent();
  const viewer = await addMember('onlooker@hosting.test', 'viewer');
  const playground = agent.visit({ bearer: viewer.token, origin: server.url });
  const { interrupts, results } = await call(playground, ['addNote', { text: 'Not mine to add' }]);
  assert.deepEqual(interrupts, []);
  assert.deepEqual(results, ['not_found: No tool is named "addNote".']);
  assert.deepEqual(api.received, []);
});

test("a failure shows the visitor no address, and the log none of the upstream's words", async () => {
  const { agent } = await notesAgent();
  api.routes['/status'] = (_request, response) => response.destroy();
  api.routes['/notes'] = (_request, response) => response.writeHead(404).end('No notes for account 77');
  const { results } = await call(await agent.visitAs(), ['getStatus'], ['listNotes']);
  delete api.routes['/status'];
  assert.match(results[0], /did not answer/);
  assert.match(results[1], /account 77/);
  assert.doesNotMatch(results.join(), /127\.0\.0\.1/);

  const logs = JSON.stringify(await owner.get(`/servers/${agent.servers[0].id}/logs`));
  assert.match(logs, /answered 404/);
  assert.doesNotMatch(logs, /account 77/);
});

test('a write that gets no answer is reported as unknown, and is not sent again', async () => {
  const { agent } = await notesAgent();
  api.routes['/notes'] = (_request, response) => response.destroy();
  const visit = await agent.visitAs();
  const { interrupts } = await call(visit, ['addNote', { text: 'Once' }]);
  assert.match((await visit.decide(interrupts, approve)).results[0], /outcome unknown/);
  await visit.decide(interrupts, approve);
  assert.equal(api.received.length, 1);
});
