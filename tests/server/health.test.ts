// Tests which of an upstream's errors mark a server as degraded.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Conversation } from '../support/conversation.ts';
import { startEmbedding } from '../support/embedding.ts';
import { sendJson, specOf } from '../support/upstream.ts';

const { server, owner, model, api, create, newAgent } = await startEmbedding();
after(() => server.kill());

const credentials = {
  'no credential': undefined,
  'a stored token': { kind: 'bearer', value: 'upstream-token' },
  'the AuthGateway': { kind: 'auth_gateway' },
};

async function callThrice(hosted, caller) {
  if (caller === 'a member') {
    for (let count = 0; count < 3; count++) await assert.rejects(hosted.call('getNote'));
    return;
  }
  const agent = await newAgent(hosted.id, { getNote: 'open' });
  const visit = caller === 'a user' ? await agent.visitAs() : agent.visit();
  model.play([['getNote']], [['getNote']], [['getNote']], 'Sorry.');
  await visit.say('Show the note');
}

async function serverAnswering(status, credential, caller) {
  api.routes['/note'] = (_, response) => sendJson(response, { error: 'No' }, status);
  const spec = specOf({ 'getNote GET /note': {} }, api.url);
  const hosted = await create({ spec, credential: credentials[credential] });
  await callThrice(hosted, caller);
  return hosted;
}

for (const [status, credential, caller, expected] of [
  [403, 'the AuthGateway', 'a user', 'healthy'],
  [403, 'the AuthGateway', 'a member', 'healthy'],
  [429, 'the AuthGateway', 'a user', 'healthy'],
  [401, 'the AuthGateway', 'a member', 'healthy'],
  [401, 'the AuthGateway', 'an anonymous visitor', 'healthy'],
  [401, 'the AuthGateway', 'a user', 'degraded'],
  [500, 'the AuthGateway', 'a user', 'degraded'],
  [401, 'a stored token', 'a member', 'degraded'],
  [403, 'a stored token', 'a user', 'degraded'],
  [429, 'a stored token', 'a member', 'degraded'],
  [401, 'no credential', 'a member', 'degraded'],
  [403, 'no credential', 'a member', 'healthy'],
  [304, 'no credential', 'a member', 'healthy'],
]) {
  test(`${status} for ${caller} with ${credential} leaves a server ${expected}`, async () => {
    const hosted = await serverAnswering(status, credential, caller);
    const { items } = await owner.get(`${hosted.path}/logs`);
    assert.deepEqual(
      items.map(({ statusCode, fault }) => [statusCode, fault]),
      Array(3).fill([status, expected === 'degraded']),
    );
    assert.equal((await owner.get(hosted.path)).status, expected);
  });
}

test("the planner does not blame the credential for users' own refusals", async () => {
  const hosted = await serverAnswering(403, 'the AuthGateway', 'a user');
  const chat = new Conversation(server.url, owner.token, { route: `/mcp-servers/${hosted.id}` });
  chat.client.use((input, next) => next.run({ ...input, forwardedProps: { model: 'planner' } }));
  const answer = JSON.stringify(await chat.say('Why is this server failing?'));
  assert.match(answer, /is healthy/);
  assert.doesNotMatch(answer, /refuses its credential|Enter a new one/);
});
