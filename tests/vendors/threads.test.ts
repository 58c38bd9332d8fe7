// Tests what the server sends to each vendor: images, documents, and thinking that is stale or refused.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { after, describe, test } from 'node:test';
import { Conversation } from '../support/conversation.ts';
import { allowing, startHostWith } from '../support/hosting.ts';
import { noisePng } from '../support/png.ts';
import { startDemo } from '../support/server.ts';
import { specOf, startUpstream } from '../support/upstream.ts';
import { assertOnlyGrows, refusalsIn, textOf, thinkingIn } from '../support/vendors/assertions.ts';
import { apiKey, models, startVendorMock } from '../support/vendors/mock.ts';

// The image has 360 kB like a real screenshot, which is far more than a message or a result may have as text.
const png = noisePng(600).toString('base64');
const pdf = Buffer.from('%PDF-1.4\n1 0 obj << /Type /Catalog >> endobj\n%%EOF\n').toString('base64');
const image = { type: 'image', mediaType: 'image/png', data: png };
const document = { type: 'document', mediaType: 'application/pdf', data: pdf };
const agUiPart = ({ type, mediaType, data }) => ({
  type,
  source: { type: 'data', value: data, mimeType: mediaType },
});

const [api, mock] = await Promise.all([startUpstream(), startVendorMock()]);
api.routes['/photo'] = (_, response) =>
  response.writeHead(200, { 'content-type': 'image/png' }).end(Buffer.from(png, 'base64'));

const { flags, env } = mock.options(models.azure);
const { server, owner, create } = await startHostWith({ flags: [...flags, ...allowing(api.host)], env });
after(() => server.kill());

const awkward = [
  { name: 'page[size]', in: 'query', schema: { type: 'integer' } },
  { name: 'email', in: 'query', schema: { type: 'string', pattern: '^(?!\\.)[^@]+@[^@]+$' } },
];
const operations = {
  'getPhoto GET /photo': {},
  'getStatus GET /status': {},
  'listPeople GET /people': { parameters: awkward },
};
const { id: serverId } = await create({ spec: specOf(operations, api.url) });

/** Starts a thread with a new agent. The result has a function that returns the thread's model requests. */
async function newThread(model, toolNames = ['getPhoto', 'getStatus']) {
  const tools = toolNames.map((toolName) => ({ serverId, toolName, access: 'read' }));
  const agent = await owner.post('/agents', { name: 'Helper', prompt: 'Be brief.', model, tools });
  const conversation = new Conversation(server.url, owner.token, { agentId: agent.id, tools: [] });

  /** Runs one turn, in which the model takes these steps and then answers. Returns the turn's requests. */
  async function turn(content, ...steps) {
    const recorded = mock.record();
    mock.play(...steps, 'Done.');
    assert.match((await conversation.say(content)).text, /Done\.$/);
    return recorded();
  }
  return { agent, conversation, turn, exchanges: mock.record() };
}

/** Returns the images and documents of a request, wherever the protocol puts them. */
const mediaIn = ({ prompt }) =>
  prompt.parts
    .flatMap((part) => part.parts ?? part)
    .filter(({ data }) => data)
    .map(({ type, mediaType, data }) => ({ type, mediaType, data }));

const check = [['getStatus']];

for (const model of [models.responses, models.chat, models.anthropic]) {
  describe(`${model} gets`, () => {
    for (const media of [image, document]) {
      test(`a user's ${media.type} beside the text, and again in later turns`, async () => {
        const { turn, exchanges } = await newThread(model);
        const [first] = await turn([{ type: 'text', text: 'What is this?' }, agUiPart(media)]);
        assert.deepEqual(mediaIn(first), [media]);
        assert.match(textOf(first.prompt.parts), /What is this\?/);
        await turn('Are you sure?');
        assertOnlyGrows(exchanges());
      });
    }

    test('an image that comes without any text', async () => {
      const { turn } = await newThread(model);
      assert.deepEqual((await turn([agUiPart(image)])).map(mediaIn), [[image]]);
    });

    test("a server tool's image as an image, also when another call's result follows it", async () => {
      const { turn, exchanges } = await newThread(model);
      const [, second] = await turn('Describe the photo', [['getPhoto'], ['getStatus']]);
      assert.deepEqual(mediaIn(second), [image]);
      assert(!textOf(second.prompt.parts).includes(png.slice(0, 200)), 'the image is sent as text too');
      await turn('Are you sure?');
      assertOnlyGrows(exchanges());
    });

    test("a frontend tool's image and text", async () => {
      const { conversation, exchanges } = await newThread(model);
      conversation.tools = ['takeScreenshot'];
      mock.play([['takeScreenshot']], 'Done.');
      conversation.client.addMessage({ id: randomUUID(), role: 'user', content: 'Look at my screen' });
      await conversation.run();
      const [{ id: toolCallId }] = conversation.client.messages.at(-1).toolCalls;
      const content = [{ type: 'text', text: 'The whole window' }, agUiPart(image)];
      conversation.client.addMessage({ id: randomUUID(), role: 'tool', toolCallId, content });
      await conversation.run();

      assert.deepEqual(exchanges().map(mediaIn), [[], [image]]);
      assert.match(textOf(exchanges()[1].prompt.parts), /The whole window/);
      assertOnlyGrows(exchanges());
    });

    test('a schema that it accepts, from a spec with brackets in a name and lookaround in a pattern', async () => {
      const { turn } = await newThread(model, ['listPeople']);
      const listing = ({ tools }) => {
        const { properties } = tools.find(({ name }) => name === 'listPeople').parameters;
        return [['listPeople', { [Object.keys(properties).find((key) => key.startsWith('page'))]: 5 }]];
      };
      assertOnlyGrows(await turn('Who is there?', listing));
      assert.equal(decodeURIComponent(api.received.at(-1).url), '/people?page[size]=5');
    });
  });
}

for (const model of [models.responses, models.anthropic]) {
  describe(`thinking with ${model}`, () => {
    for (const [what, change, shown] of [
      [
        'an edited prompt',
        ({ agent }) => owner.patch(`/agents/${agent.id}`, { prompt: 'Be formal.' }),
        /Be formal/,
      ],
      ['a new frontend tool', ({ conversation }) => conversation.tools.push('openSettings'), /openSettings/],
    ]) {
      test(`after ${what}, what went stale is left out, and new thinking goes back`, async () => {
        const thread = await newThread(model);
        assertOnlyGrows(await thread.turn('Is all well?', check));
        await change(thread);
        const later = [...(await thread.turn('And now?', check)), ...(await thread.turn('Still?', check))];
        assertOnlyGrows(later);
        assert.match(JSON.stringify(later[0].body), shown);
        assert.match(textOf(later[0].prompt.parts), /Is all well\?/);
      });
    }

    test('a frontend tool that comes and goes brings no stale thinking back', async () => {
      const { conversation, turn } = await newThread(model);
      for (const tools of [
        ['openMenu'],
        ['openMenu', 'openSettings'],
        ['openMenu'],
        ['openMenu', 'openSettings'],
      ]) {
        conversation.tools = tools;
        assertOnlyGrows(await turn('Is all well?', check));
      }
    });

    test('a refusal at the start of a turn is made good, and is not met again, even after a restart', async () => {
      const { turn } = await newThread(model);
      await turn('Is all well?', check);
      mock.revokeThinking();
      const [refused, ...later] = await turn('And now?', check);
      assert.match(refused.refusal, /signature|encrypted content/);
      assert.deepEqual(thinkingIn(later[0]), []);

      later.push(...(await turn('Still?', check)));
      await server.restart();
      later.push(...(await turn('And after the restart?', check)));
      assertOnlyGrows(later);
    });

    test('so is one between two steps, and the call before it is not made twice', async () => {
      const { conversation, turn, exchanges } = await newThread(model);
      api.received.length = 0;
      api.routes['/status'] = (_, response) => {
        delete api.routes['/status'];
        mock.revokeThinking();
        response.end('All is well.');
      };
      await turn('Is all well?', check, [['getPhoto']]);
      await turn('Still?');

      assert.equal(refusalsIn(exchanges()).length, 1);
      assertOnlyGrows(exchanges().slice(2));
      assert.deepEqual(
        api.received.map(({ url }) => url),
        ['/status', '/photo'],
      );
      assert(conversation.events.every(({ type }) => type !== 'RUN_ERROR'));
    });
  });
}

test("a thread that moves between vendors takes no vendor's thinking to another", async () => {
  const { agent, turn } = await newThread(models.anthropic);
  for (const model of [models.anthropic, models.responses, models.deepSeek, models.chat, models.anthropic]) {
    await owner.patch(`/agents/${agent.id}`, { model });
    assertOnlyGrows(await turn('Is all well?', check));
  }
});

test('Azure gets Responses at its own path, with the deployment as the model and the key in api-key', async () => {
  const { turn } = await newThread(undefined);
  const exchanges = await turn('Is all well?', check);
  assertOnlyGrows(exchanges);
  const [{ path, headers, body }] = exchanges;
  assert.deepEqual(
    [path, body.model, headers['api-key'], headers.authorization],
    ['/openai/v1/responses', 'support-desk', apiKey, undefined],
  );
});

for (const model of [models.responses, models.chat, models.anthropic]) {
  test(`the operator's requests to ${model} only grow as it moves between pages`, async (t) => {
    const demo = await startDemo(mock.options(model));
    t.after(() => demo.kill());
    const conversation = new Conversation(demo.url, (await demo.signIn()).token);
    const exchanges = mock.record();
    const calling =
      (name, args = {}) =>
      ({ tools }) =>
        tools.some((tool) => tool.name === name) ? [[name, args]] : [['callTool', { name, arguments: args }]];

    mock.play(calling('navigateDashboard', { route: '/mcp-servers' }), calling('mcpstackListMcpServers'), 'Done.');
    assert.match((await conversation.say('Show my servers')).results.at(-1), /Helpdesk/);
    conversation.route = '/mcp-servers/srv_helpdesk/logs';
    mock.play(calling('mcpstackListMcpServerRequestLogs', { serverId: 'srv_helpdesk', limit: 200 }), 'Done.');
    await conversation.say('What happened here?');
    conversation.route = '/agents';
    await conversation.say('And here?');
    assertOnlyGrows(exchanges());
  });
}

test("every request fits its vendor's published types", () => mock.assertWellTyped());
