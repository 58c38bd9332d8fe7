// "Why is it failing?", put to the planner about real servers that are broken in different ways.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Conversation } from '../support/conversation.ts';
import { startHost } from '../support/hosting.ts';
import { sendJson, specOf, startUpstream } from '../support/upstream.ts';

const api = await startUpstream();
const vacated = await startUpstream();
const { server, owner, create } = await startHost(api.host, vacated.host);
after(() => server.kill());

const specFor = (name, url = api.url) =>
  specOf({ [`find${name} GET /${name}/find`]: {}, [`count${name} GET /${name}/count`]: {} }, url);

async function callOften(hosted, name) {
  for (let made = 0; made < 5; made++) await hosted.client.callTool({ name, arguments: {} });
}

/** Asks the operator, and returns the text of its insight card and of its answer. */
async function ask(question) {
  const { text, calls, interrupts } = await new Conversation(server.url, owner.token).say(question);
  assert.deepEqual(interrupts, []);
  const { summary, findings } = calls.find(({ name }) => name === 'renderOperationsInsight').args;
  return [summary, ...findings, text].join('\n');
}

test('an expired credential is named, and the deployment before it is not blamed', async () => {
  const hosted = await create({
    name: 'Ledger',
    spec: specFor('Entry'),
    credential: { kind: 'bearer', value: 'marmalade' },
  });
  await callOften(hosted, 'findEntry');
  api.routes['/Entry/find'] = (_, response) => sendJson(response, { error: 'token expired' }, 401);
  await callOften(hosted, 'findEntry');

  const answer = await ask('why is ledger flaky');
  assert.match(answer, /^5 of 10 calls failed .* refuses its credential \(HTTP 401\), all on findEntry/);
  assert.match(answer, /The errors began (just now|1 minute ago)\. No deployment or change/);
  assert.match(answer, /token expired/);
  assert.match(answer, /Enter a new one on the Config tab/);
});

test('a host that has moved is told from a fault of the API', async () => {
  const hosted = await create({ name: 'Atlas', spec: specFor('Map', vacated.url) });
  await callOften(hosted, 'findMap');
  await vacated.close();
  await callOften(hosted, 'findMap');

  const answer = await ask('atlas keeps falling over, any idea why?');
  assert.match(answer, /does not accept connections, all on findMap/);
  assert.match(answer, /No deployment or change/);
  assert.match(answer, /set the base URL to its new address/);
});

test('errors that follow a change are put down to it', async () => {
  const hosted = await create({ name: 'Roster', spec: specFor('Shift') });
  await callOften(hosted, 'findShift');
  api.routes['/old/Shift/find'] = (_, response) => sendJson(response, {}, 502);
  await owner.patch(hosted.path, { baseUrl: `${api.url}/old` });
  await callOften(hosted, 'findShift');

  const answer = await ask("what's wrong with roster");
  assert.match(answer, /\(HTTP 502\), all on findShift/);
  assert.match(answer, /close to a change by owner@hosting\.test.*Roster/);
  assert.match(answer, /Look at that change first/);
});

test('one failing tool among sound ones is the upstream’s fault', async () => {
  const hosted = await create({ name: 'Depot', spec: specFor('Crate') });
  await callOften(hosted, 'countCrate');
  api.routes['/Crate/count'] = (_, response) => sendJson(response, {}, 503);
  await callOften(hosted, 'countCrate');
  await callOften(hosted, 'findCrate');

  const answer = await ask('depot is acting up');
  assert.match(answer, /^5 of 15 calls failed .* \(HTTP 503\), all on countCrate/);
  assert.match(answer, /The fault is upstream/);
});

test('a broken spec is a failed deployment, whose earlier revision serves', async () => {
  const openApiUrl = api.publish('/menu.json', specFor('Dish'));
  const { id } = await owner.post('/servers', { name: 'Menu', openApiUrl });
  api.routes['/menu.json'] = (_, response) => response.end('{"openapi": "3.0.3", "paths": {');
  await assert.rejects(owner.post(`/servers/${id}/refresh`, {}));

  const answer = await ask('why is menu red?');
  assert.match(answer, /^The latest deployment of Menu failed (just now|1 minute ago): .*(JSON|YAML)/);
  assert.match(answer, /revision before it still serves/);
  assert.match(answer, /Fix the source of \[Menu\]/);
});
