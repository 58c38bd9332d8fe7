// Tests the mock of the hosted models against the vendors' own SDKs. MCP Stack itself does not run here.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { toResponseInputItems } from 'openai/lib/responses/ResponseInputItems';
import { assertOnlyGrows } from '../support/vendors/assertions.ts';
import { apiKey, startVendorMock } from '../support/vendors/mock.ts';
import { typeErrors } from '../support/vendors/type-check.ts';

const mock = await startVendorMock();
const openai = new OpenAI({ baseURL: `${mock.url}/v1`, apiKey, maxRetries: 0 });
const claude = new Anthropic({ baseURL: mock.url, apiKey, maxRetries: 0 });

const schema = { type: 'object', properties: { city: { type: 'string' } } };
const question = { role: 'user', content: 'Is it raining in Zürich?' };
const step = {
  thinking: 'The forecast will tell, and so will the clock.',
  text: 'Let me look at the “forecast” ☔.\nOne moment.',
  calls: [
    ['forecast', { city: 'Zürich, "old town"' }],
    ['clock', {}],
  ],
};
const toolNames = step.calls.map(([name]) => name);

// Each client's `ask` returns the scripted step as its SDK read it, with the history that answers the calls.
const responsesClient = {
  first: {
    model: 'gpt-6-astra',
    store: false,
    include: ['reasoning.encrypted_content'],
    reasoning: { summary: 'auto' },
    tools: toolNames.map((name) => ({ type: 'function', name, parameters: schema, strict: false })),
    input: [question],
  },
  async ask(request) {
    const { output, output_text: text, usage } = await openai.responses.stream(request).finalResponse();
    const calls = output.filter(({ type }) => type === 'function_call');
    const results = calls.map(({ call_id }) => ({ type: 'function_call_output', call_id, output: 'Yes' }));
    return {
      step: {
        thinking: output[0].summary[0].text,
        text,
        calls: calls.map((call) => [call.name, JSON.parse(call.arguments)]),
      },
      usage: { input: usage.input_tokens, cached: usage.input_tokens_details.cached_tokens },
      next: { ...request, input: [...request.input, ...toResponseInputItems(output), ...results] },
    };
  },
};

const chatClient = (model) => ({
  first: {
    model,
    stream_options: { include_usage: true },
    tools: toolNames.map((name) => ({ type: 'function', function: { name, parameters: schema } })),
    messages: [question],
  },
  async ask(request) {
    let thinking = '';
    const stream = openai.chat.completions.stream(request).on('chunk', ({ choices }) => {
      thinking += choices[0]?.delta.reasoning_content ?? '';
    });
    const { choices, usage } = await stream.finalChatCompletion();
    const { content, tool_calls: calls = [] } = choices[0].message;
    const said = { role: 'assistant', content, tool_calls: calls, reasoning_content: thinking || undefined };
    const results = calls.map(({ id }) => ({ role: 'tool', tool_call_id: id, content: 'Yes' }));
    return {
      step: {
        thinking,
        text: content,
        calls: calls.map(({ function: call }) => [call.name, JSON.parse(call.arguments)]),
      },
      usage: { input: usage.prompt_tokens, cached: usage.prompt_tokens_details.cached_tokens },
      next: { ...request, messages: [...request.messages, said, ...results] },
    };
  },
});

const anthropicClient = {
  first: {
    model: 'claude-sonnet-5-6',
    max_tokens: 1000,
    thinking: { type: 'adaptive', display: 'summarized' },
    cache_control: { type: 'ephemeral' },
    tools: toolNames.map((name) => ({ name, input_schema: schema })),
    messages: [question],
  },
  async ask(request, options?) {
    const { content, usage } = await claude.messages.stream(request, options).finalMessage();
    const calls = content.filter(({ type }) => type === 'tool_use');
    const results = calls.map(({ id }) => ({ type: 'tool_result', tool_use_id: id, content: 'Yes' }));
    const cached = usage.cache_read_input_tokens;
    const added = [
      { role: 'assistant', content },
      { role: 'user', content: results },
    ];
    return {
      step: {
        thinking: content[0].thinking,
        text: content[1].text,
        calls: calls.map(({ name, input }) => [name, input]),
      },
      usage: { input: usage.input_tokens + usage.cache_creation_input_tokens + cached, cached },
      next: { ...request, messages: [...request.messages, ...added] },
    };
  },
};

const openAiChatClient = chatClient('gpt-5.2');
const deepSeekClient = chatClient('deepseek-v4-pro');
const accepted = [];

for (const [name, client, thinking] of [
  ['Responses', responsesClient, step.thinking],
  ['Chat Completions', openAiChatClient, ''],
  ["DeepSeek's Chat Completions", deepSeekClient, step.thinking],
  ['Anthropic Messages', anthropicClient, step.thinking],
]) {
  test(`${name}: the vendor's SDK reads the scripted step, and its next request is served from the cache`, async () => {
    const exchanges = mock.record();
    mock.play(step, 'Yes.');
    const first = await client.ask(client.first);
    assert.deepEqual(first.step, { ...step, thinking });
    assert.equal(first.usage.cached, 0);

    const second = await client.ask(first.next);
    assert.equal(second.step.text, 'Yes.');
    assert.equal(second.usage.cached, first.usage.input);
    assertOnlyGrows(exchanges());
    accepted.push(...exchanges());
  });
}

/** Sends the second request of a thread, after `change` has been made to it. */
async function askChanged(client, change, options?) {
  mock.play(step, 'Yes.');
  const request = JSON.parse(JSON.stringify((await client.ask(client.first)).next));
  change(request);
  return client.ask(request, options);
}

const mark = { type: 'text', text: 'More', cache_control: { type: 'ephemeral' } };
const reword = (messages) => Object.assign(messages[0], { content: 'Is it snowing?' });
const imageUrl = { type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } };

describe('the mock refuses', () => {
  for (const [what, client, change, refusal] of [
    ['a stored response', responsesClient, (body) => delete body.store, /does not store/],
    ['reasoning without its content', responsesClient, ({ input }) => delete input[1].encrypted_content, /404/],
    [
      'altered reasoning',
      responsesClient,
      ({ input }) => Object.assign(input[1], { encrypted_content: 'x' }),
      /could not be verified/,
    ],
    ['reasoning that leads nowhere', responsesClient, ({ input }) => input.splice(2), /following item/],
    ['a call without its output', responsesClient, ({ input }) => input.pop(), /No result/],
    ['an output without its call', responsesClient, ({ input }) => input.splice(3, 1), /follows no call/],
    [
      'lookaround',
      responsesClient,
      ({ tools }) => Object.assign(tools[0].parameters.properties.city, { pattern: '^(?!x)' }),
      /lookaround/,
    ],
    [
      'max_tokens for a reasoning model',
      openAiChatClient,
      (body) => Object.assign(body, { max_tokens: 9 }),
      /max_completion_tokens/,
    ],
    [
      'tools while GPT-5.6 reasons',
      openAiChatClient,
      (body) => Object.assign(body, { model: 'gpt-5.6' }),
      /reasoning_effort/,
    ],
    [
      'a message between two results',
      openAiChatClient,
      ({ messages }) => messages.splice(3, 0, question),
      /No result/,
    ],
    [
      'an image in a tool message',
      openAiChatClient,
      ({ messages }) => Object.assign(messages[2], { content: [imageUrl] }),
      /Only a user's message/,
    ],
    [
      'a dot in the name of a tool',
      openAiChatClient,
      ({ tools }) => Object.assign(tools[0].function, { name: 'a.b' }),
      /pattern/,
    ],
    [
      'a message without reasoning_content',
      deepSeekClient,
      ({ messages }) => delete messages[1].reasoning_content,
      /passed back/,
    ],
    [
      'thinking after a changed message',
      anthropicClient,
      ({ messages }) => reword(messages),
      /different conversation/,
    ],
    ['thinking after changed tools', anthropicClient, ({ tools }) => tools.reverse(), /different conversation/],
    [
      'thinking after changed instructions',
      anthropicClient,
      (body) => Object.assign(body, { system: 'Be brief.' }),
      /different conversation/,
    ],
    [
      'altered thinking',
      anthropicClient,
      ({ messages }) => Object.assign(messages[1].content[0], { thinking: 'x' }),
      /cannot be modified/,
    ],
    [
      'thinking that is turned off',
      anthropicClient,
      (body) => Object.assign(body, { thinking: { type: 'disabled' } }),
      /thinking type/,
    ],
    [
      'a fifth cache mark',
      anthropicClient,
      ({ messages }) => messages[2].content.push(mark, mark, mark, mark),
      /At most 4/,
    ],
    [
      'brackets in the name of a property',
      anthropicClient,
      ({ tools }) => Object.assign(tools[0].input_schema.properties, { 'page[size]': {} }),
      /property key/,
    ],
    ['text before the results', anthropicClient, ({ messages }) => messages[2].content.unshift(mark), /No result/],
  ]) {
    test(what, () => assert.rejects(askChanged(client, change), refusal));
  }
});

test('a moved cache mark leaves thinking valid', async () => {
  const content = [{ ...mark, text: question.content }];
  await askChanged(anthropicClient, ({ messages }) => Object.assign(messages[0], { content }));
  assert.deepEqual(mock.exchanges.at(-1).prompt.stale, []);
});

test('stale thinking that the vendor drops is counted, and fails the check that a thread only grows', async () => {
  const headers = { 'anthropic-beta': 'thinking-binding-controls-2026-08-01' };
  const dropping = (body) => {
    reword(body.messages);
    body.thinking.block_binding = { prefix_mismatch_behavior: 'drop_block' };
  };
  await askChanged(anthropicClient, dropping, { headers });
  assert.throws(() => assertOnlyGrows(mock.exchanges.slice(-2)), /stale thinking/);
  await askChanged(responsesClient, ({ input }) => reword(input));
  assert.throws(() => assertOnlyGrows(mock.exchanges.slice(-2)), /stale thinking/);
});

test('so do a changed message, and thinking that is left out', async () => {
  await askChanged(openAiChatClient, ({ messages }) => reword(messages));
  assert.throws(() => assertOnlyGrows(mock.exchanges.slice(-2)), /changes block 1/);
  await askChanged(anthropicClient, ({ messages }) => messages[1].content.shift());
  assert.throws(() => assertOnlyGrows(mock.exchanges.slice(-2)), /leaves out thinking/);
});

test("the published types take the mock's events and the SDKs' requests, and find each kind of mistake", () => {
  const sound = accepted.flatMap((exchange) => [
    { type: exchange.protocol.requestType(exchange), value: exchange.body },
    ...exchange.events.map((value) => ({ type: exchange.protocol.eventType(exchange), value })),
  ]);
  assert.equal(new Set(sound.map(({ type }) => type)).size, 8);

  const mistaken = (type, { first }, changes) => ({ type, value: { ...first, stream: true, ...changes } });
  const thought = { role: 'assistant', content: 'Hm', reasoning_content: 'Hm' };
  const mistakes = [
    mistaken('ResponsesRequest', responsesClient, { max_tokens: 9 }),
    mistaken('ResponsesRequest', responsesClient, { tools: openAiChatClient.first.tools }),
    mistaken('ResponsesRequest', responsesClient, { input: [{ ...question, colour: 'red' }] }),
    mistaken('ResponsesRequest', responsesClient, { input: [{ role: 'user', content: [imageUrl] }] }),
    mistaken('ResponsesRequest', responsesClient, { input: [{ type: 'reasoning', id: 'rs_1' }] }),
    mistaken('ChatRequest', openAiChatClient, { messages: [thought] }),
    mistaken('ChatRequest', openAiChatClient, { messages: [{ role: 'user', content: [mark] }] }),
    mistaken('DeepSeekRequest', deepSeekClient, { messages: [{ ...question, reasoning_content: '' }] }),
    mistaken('AnthropicRequest', anthropicClient, { max_tokens: undefined }),
    mistaken('AnthropicRequest', anthropicClient, { thinking: { type: 'adaptive', block_binding: {} } }),
    mistaken('AnthropicRequest', anthropicClient, { tools: [{ name: 'clock', input_schema: {} }] }),
    mistaken('AnthropicBetaRequest', anthropicClient, {
      messages: [{ role: 'user', content: [{ ...mark, id: 1 }] }],
    }),
    { type: 'AnthropicEvent', value: { type: 'content_block_stop' } },
  ];

  const errors = typeErrors([...mistakes, ...sound]);
  assert.deepEqual(
    errors.filter(({ index }) => index >= mistakes.length),
    [],
  );
  assert.deepEqual([...new Set(errors.map(({ index }) => index))], [...mistakes.keys()]);
});
