// Mocks Anthropic's Messages API, for a model that always thinks and binds its thinking to all that came before.
import {
  deltasOf,
  demand,
  demandResults,
  demandToolNames,
  mediaPart,
  namedFrame,
  type Part,
  type Protocol,
  type Reply,
  type Request,
  type Seals,
} from './protocol.ts';

const bindingBeta = 'thinking-binding-controls-2026-08-01';

const blockOf = (value: unknown) =>
  JSON.stringify(value, (key, member) => (key === 'cache_control' ? undefined : member));
const listOf = (content = []) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);

function demandSettings({ headers, body }: Request) {
  demand(headers['anthropic-version'], 'The header anthropic-version is required.');
  demand(body.max_tokens >= 1 && body.max_tokens <= 128_000, 'max_tokens must be from 1 to 128000.');
  const { type = 'adaptive', block_binding: binding } = body.thinking ?? {};
  demand(!['enabled', 'disabled'].includes(type), `This model does not support the thinking type "${type}".`);
  demand(!binding || headers['anthropic-beta']?.includes(bindingBeta), `block_binding needs ${bindingBeta}.`);
  demand(body.messages[0]?.role === 'user', "The first message must be the user's.");
  demand(body.messages.at(-1).role !== 'assistant', "The last message must not be the assistant's.");
}

function readTools(body) {
  const tools = (body.tools ?? []).map(({ name, description, input_schema: parameters }) => {
    for (const key of Object.keys(parameters.properties ?? {})) {
      demand(/^[\w.-]{1,64}$/.test(key), `The property key ${key} of ${name} does not match the pattern.`);
    }
    for (const keyword of ['oneOf', 'allOf', 'anyOf']) {
      demand(!(keyword in parameters), `The schema of ${name} has ${keyword} at the top level.`);
    }
    return { name, description, parameters };
  });
  demandToolNames(tools, 128);
  return tools;
}

function partOf(role: Part['role'], block): Part {
  const { type, id, source } = block;
  switch (type) {
    case 'text':
      demand(block.text.trim(), 'A text block must not be blank.');
      return { role, type, text: block.text };
    case 'thinking':
      demand(!block.cache_control, 'A thinking block cannot have cache_control.');
      return { role, type, seal: block.signature };
    case 'tool_use':
      demand(/^[\w-]+$/.test(id), `The call id ${id} does not match the pattern.`);
      return { role, type: 'call', id, name: block.name, args: block.input };
    case 'tool_result': {
      const parts = listOf(block.content || []).map((each) => partOf('tool', each));
      return { role: 'tool', type: 'result', id: block.tool_use_id, parts };
    }
    default:
      return mediaPart(role, type, source.media_type, source.data);
  }
}

/** Whether a thinking block counts. One that was made after another prefix is refused, or dropped on request. */
function isKept({ signature, thinking }, path: string, blocks: string[], { body }: Request, seals: Seals) {
  const invalid = `${path}: Invalid \`signature\` in \`thinking\` block. The block is bound to a different conversation.`;
  demand(seals.thinkingOf(signature) !== undefined, invalid);
  demand(thinking === shownThinking(seals.thinkingOf(signature), body), `${path}: Thinking cannot be modified.`);
  if (seals.follows(signature, blocks)) return true;
  demand(body.thinking?.block_binding?.prefix_mismatch_behavior === 'drop_block', invalid);
  return false;
}

/** Unless a summary is asked for, a thinking block has its signature and no text. */
const shownThinking = (thinking: string, body) => (body.thinking?.display === 'summarized' ? thinking : '');

function contentBlocks({ thinking, seal, text, calls }: Reply, { body }: Request) {
  const thinkingBlock = {
    start: { type: 'thinking', thinking: '', signature: '' },
    deltas: [
      ...deltasOf(shownThinking(thinking, body)).map((piece) => ({
        type: 'thinking_delta',
        thinking: piece,
      })),
      { type: 'signature_delta', signature: seal },
    ],
  };
  const textBlock = {
    start: { type: 'text', text: '', citations: null },
    deltas: deltasOf(text).map((piece) => ({ type: 'text_delta', text: piece })),
  };
  const callBlock = ({ id, name, args }) => {
    // A call without arguments streams no JSON at all.
    const pieces = Object.keys(args).length > 0 ? deltasOf(JSON.stringify(args)) : [];
    return {
      start: { type: 'tool_use', id, name, input: {}, caller: { type: 'direct' } },
      deltas: ['', ...pieces].map((partial_json) => ({ type: 'input_json_delta', partial_json })),
    };
  };
  return [...(thinking ? [thinkingBlock] : []), ...(text ? [textBlock] : []), ...calls.map(callBlock)];
}

export const anthropic: Protocol = {
  errorBody: ({ message, status }) => ({
    type: 'error',
    error: { type: status === 401 ? 'authentication_error' : 'invalid_request_error', message },
  }),
  frame: (event) => namedFrame(event) + (event.type === 'message_start' ? namedFrame({ type: 'ping' }) : ''),
  requestType: ({ headers }) => (headers['anthropic-beta'] ? 'AnthropicBetaRequest' : 'AnthropicRequest'),
  eventType: () => 'AnthropicEvent',

  read(request, seals) {
    const { body } = request;
    demandSettings(request);
    const prompt = { tools: readTools(body), parts: [], blocks: [body.model], cachedBlocks: 0, stale: [] };
    let marks = 0;
    const add = (block) => {
      prompt.blocks.push(blockOf(block));
      const found = [block, ...listOf(block.content)].filter((each) => each.cache_control).length;
      marks += found;
      if (found > 0) prompt.cachedBlocks = prompt.blocks.length;
    };

    for (const tool of body.tools ?? []) add(tool);
    for (const block of listOf(body.system)) {
      prompt.parts.push(partOf('system', block));
      add(block);
    }
    for (const [index, { role, content }] of body.messages.entries()) {
      demand(content.length > 0, `messages.${index}: A message must not be empty.`);
      for (const [position, block] of listOf(content).entries()) {
        const path = `messages.${index}.content.${position}`;
        prompt.parts.push(partOf(role, block));
        if (block.type !== 'thinking' || isKept(block, path, prompt.blocks, request, seals))
          add({ role, ...block });
        else prompt.stale.push(path);
      }
    }
    if (body.cache_control) {
      marks++;
      prompt.cachedBlocks = prompt.blocks.length;
    }
    demand(marks <= 4, `At most 4 blocks may have cache_control, and ${marks} have.`);
    demandResults(prompt.parts);
    return prompt;
  },

  events(reply, request) {
    const { input, cached, cacheWrite, output } = reply.usage;
    const counts = {
      input_tokens: input - cached - cacheWrite,
      cache_read_input_tokens: cached,
      cache_creation_input_tokens: cacheWrite,
      output_tokens_details: null,
      server_tool_use: null,
    };
    const ending = { stop_reason: null, stop_sequence: null, stop_details: null, container: null };
    const message = {
      id: `msg_${crypto.randomUUID()}`,
      type: 'message',
      role: 'assistant',
      model: request.body.model,
      content: [],
      diagnostics: null,
      ...ending,
      usage: {
        ...counts,
        output_tokens: 1,
        cache_creation: null,
        inference_geo: null,
        service_tier: null,
        speed: null,
      },
    };
    const delta = { ...ending, stop_reason: reply.calls.length > 0 ? 'tool_use' : 'end_turn' };
    return [
      { type: 'message_start', message },
      ...contentBlocks(reply, request).flatMap(({ start, deltas }, index) => [
        { type: 'content_block_start', index, content_block: start },
        ...deltas.map((each) => ({ type: 'content_block_delta', index, delta: each })),
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta, usage: { ...counts, output_tokens: output } },
      { type: 'message_stop' },
    ];
  },
};
