// Tests an interrupt's responseSchema with a JSON Schema validator, as a client would use it.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { Conversation } from '../support/conversation.ts';
import { allowing, startHostWith } from '../support/hosting.ts';
import { mockMcp } from '../support/mock-mcp.ts';
import { startScriptedModel } from '../support/model.ts';
import { specOf, startUpstream } from '../support/upstream.ts';

const [model, api] = await Promise.all([startScriptedModel(), startUpstream()]);
const flags = [...allowing(api.host), ...model.options.flags];
const { server, owner, create } = await startHostWith({ flags, env: model.options.env });
after(() => server.kill());

// A client keeps one validator for all interrupts, so their ids must not clash.
const ajv = new Ajv({ strict: false });
const state = { type: 'string', enum: ['open', 'done'] };

async function assertChecksEdits(source, good, bad) {
  const hosted = await create({ ...source, enable: ['save'] });
  const tools = [{ serverId: hosted.id, toolName: 'save', access: 'write' }];
  const agent = await owner.post('/agents', { name: 'Helper', tools });
  model.play([['save', good]]);
  const conversation = new Conversation(server.url, owner.token, { agentId: agent.id, tools: [] });
  const [{ responseSchema }] = (await conversation.say('Save')).interrupts;

  const fitsAnswer = ajv.compile(responseSchema);
  assert.equal(fitsAnswer({ approved: true, editedArgs: good }), true);
  assert.equal(fitsAnswer({ approved: true, editedArgs: bad }), false);
  assert.equal(fitsAnswer({ editedArgs: good }), false);

  const fitsArguments = new Ajv({ strict: false }).compile(responseSchema.properties.editedArgs);
  assert.deepEqual([fitsArguments(good), fitsArguments(bad)], [true, false]);
}

test("a generated tool's definitions resolve", async () => {
  const schema = { type: 'object', properties: { state: { $ref: '#/components/schemas/State' } } };
  const spec = specOf(
    { 'save POST /save': { requestBody: { content: { 'application/json': { schema } } } } },
    api.url,
  );
  spec.components = { schemas: { State: state } };
  await assertChecksEdits({ spec }, { state: 'open' }, { state: 'lost' });
});

const id = 'https://tools.example.test/save';
const references = {
  'the root': { properties: { state, next: { $ref: '#' } } },
  'another property': { properties: { state, next: { properties: { state: { $ref: '#/properties/state' } } } } },
  'older definitions': {
    properties: { next: { $ref: '#/definitions/Next' } },
    definitions: { Next: { properties: { state } } },
  },
  'an anchor': {
    properties: { next: { $ref: '#next' } },
    $defs: { Next: { $anchor: 'next', properties: { state } } },
  },
  "the schema's own id": {
    $id: id,
    properties: { state: { $ref: '#/$defs/State' }, next: { $ref: id } },
    $defs: { State: state },
  },
};
for (const [target, schema] of Object.entries(references)) {
  test(`a connected tool's reference to ${target} resolves`, async () => {
    const mock = mockMcp();
    mock.tools.splice(0, Infinity, { name: 'save', inputSchema: { type: 'object', ...schema } });
    api.routes['/mcp'] = mock.respond;
    await assertChecksEdits(
      { mcpUrl: `${api.url}/mcp` },
      { next: { state: 'open' } },
      { next: { state: 'lost' } },
    );
  });
}
