// Strangers cannot fill the disk, and nothing is deleted to make room for them.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { after, test } from 'node:test';
import { startEmbedding } from '../support/embedding.ts';

const { server, owner, model, flags, hostNotes, newAgent } = await startEmbedding();
after(() => server.kill());
const restartWith = (...more) => server.restart({ flags: [...flags, ...more] });
await restartWith('--anonymous-storage', '1');
const database = new DatabaseSync(join(server.data, 'mcpstack.db'), { timeout: 5000 });
const storedWith = ({ id }) => ({
  ...database.prepare('SELECT threadBytes, requestLogs FROM anonymousStorage WHERE agentId = ?').get(id),
});

async function chat(visit, words = 'Hi') {
  model.play('Hello.');
  await visit.say(words);
  return visit;
}

async function refusalOf(visit, input = { messages: [{ id: 'new', role: 'user', content: 'Hi' }] }) {
  const response = await visit.post(input);
  return `${response.status} ${(await response.json()).error.message}`;
}

/** Conversations of some 90 kB each, of which six are more than half a MiB. */
async function flood(agent) {
  const visits = [];
  for (let count = 0; count < 6; count++) visits.push(await chat(agent.visit(), '語'.repeat(30_000)));
  return visits;
}

test('each way of deleting gives back what it frees', async () => {
  const agent = await newAgent((await hostNotes()).id, { getStatus: 'open' });
  await chat(await agent.visitAs());
  assert.deepEqual(storedWith(agent), {});

  const visit = agent.visit();
  model.play([['getStatus']], 'A long answer. '.repeat(1000));
  await visit.say('Status?');
  await owner.get('/logs');
  assert(storedWith(agent).threadBytes > 15_000);
  assert.equal(storedWith(agent).requestLogs, 1);

  model.play('Short.');
  await (await visit.post({ forwardedProps: { retry: true } })).text();
  assert(storedWith(agent).threadBytes < 2000);
  await visit.send('DELETE', `/threads/${visit.threadId}`);
  assert.deepEqual(storedWith(agent), { threadBytes: 0, requestLogs: 1 });

  await chat(agent.visit());
  await owner.send('DELETE', agent.path);
  database.exec('DELETE FROM requestLogs');
  assert.deepEqual(storedWith(agent), { threadBytes: 0, requestLogs: 0 });
});

test('past the limit only anonymous visitors are refused, until there is room again', async () => {
  const [first, second, third] = [await newAgent(), await newAgent(), await newAgent()];
  const [old] = await flood(first);
  const ofOne = /^402 This assistant has reached its limit of 0.5 MiB/;
  assert.match(await refusalOf(first.visit()), ofOne);
  assert.match(await refusalOf(old), ofOne);
  assert.match(await refusalOf(old, { forwardedProps: { retry: true } }), ofOne);
  assert.match(await (await old.attach()).text(), /Hello\./);

  await flood(second);
  assert.match(await refusalOf(third.visit()), /^402 The server has reached its limit of 1 MiB/);
  const signedIn = await chat(await first.visitAs());

  await restartWith('--anonymous-storage', '1');
  await server.printed(/near or at their limit of 1 MiB/);
  assert.equal((await old.attach()).status, 200);

  await restartWith('--anonymous-storage', '0');
  await chat(third.visit());

  database.exec('UPDATE threads SET updatedAt = 1');
  await restartWith('--anonymous-storage', '1', '--keep-anonymous-threads', '30', '--log-level', 'info');
  await server.printed(/Deleted old data.*"threads":13/);
  assert.deepEqual([(await old.attach()).status, (await signedIn.attach()).status], [404, 200]);
  await chat(first.visit());
});
