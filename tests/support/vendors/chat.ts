// Mocks Chat Completions as OpenAI and DeepSeek serve it. Only DeepSeek shows its thinking, and requires it back.
import { blockOf, dataUrlPart, demandTools, errorBody } from './openai.ts';
import { deltasOf, demand, demandResults, type Part, type Protocol } from './protocol.ts';

const isDeepSeek = ({ model }) => model.startsWith('deepseek');

function demandSettings(body) {
  demand(body.tools?.length !== 0, 'The list of tools must not be empty.');
  if (/^gpt-[56]/.test(body.model)) {
    demand(!('max_tokens' in body), 'This model does not support max_tokens. Use max_completion_tokens.');
  }
  if (/^gpt-(5\.6|6-sol|6-luna|6\.1-terra)/.test(body.model) && body.tools) {
    demand(body.reasoning_effort === 'none', 'With function tools, this model needs the reasoning_effort "none".');
  }
}

function contentParts(role: Part['role'], content): Part[] {
  if (typeof content === 'string') return content ? [{ role, type: 'text', text: content }] : [];
  return (content ?? []).map((part) => {
    if (part.type === 'text') return { role, type: 'text', text: part.text };
    demand(role === 'user', `Only a user's message may have a part of the type ${part.type}.`);
    if (part.type === 'image_url') return dataUrlPart(role, 'image', part.image_url.url);
    demand(part.file.filename, 'A file needs a filename.');
    return dataUrlPart(role, 'document', part.file.file_data);
  });
}

function assistantParts(message, body): Part[] {
  const role = 'assistant';
  const { content, reasoning_content: thinking, tool_calls: calls } = message;
  demand(typeof content === 'string' || content || calls, "An assistant's message needs content or tool_calls.");
  demand(calls?.length !== 0, 'tool_calls must not be empty.');
  demand(!isDeepSeek(body) || thinking !== undefined, 'The reasoning_content must be passed back.');
  return [
    ...(thinking ? [{ role, type: 'thinking', seal: thinking }] : []),
    ...contentParts(role, content),
    ...(calls ?? []).map(({ id, function: call }) => {
      demand(id.length <= 40, `The call id ${id} is longer than 40 characters.`);
      return { role, type: 'call', id, name: call.name, args: JSON.parse(call.arguments) };
    }),
  ];
}

function messageParts(message, body): Part[] {
  const { role, content } = message;
  if (role === 'assistant') return assistantParts(message, body);
  if (role === 'tool')
    return [{ role, type: 'result', id: message.tool_call_id, parts: contentParts(role, content) }];
  return contentParts(role === 'developer' ? 'system' : role, content);
}

export const chat: Protocol = {
  errorBody,
  frame: (event) => `data: ${JSON.stringify(event)}\n\n`,
  lastFrame: 'data: [DONE]\n\n',
  requestType: ({ body }) => (isDeepSeek(body) ? 'DeepSeekRequest' : 'ChatRequest'),
  eventType: ({ body }) => (isDeepSeek(body) ? 'DeepSeekEvent' : 'ChatEvent'),

  read({ body }) {
    demandSettings(body);
    const tools = (body.tools ?? []).map((tool) => tool.function);
    demandTools(tools);
    const parts = body.messages.flatMap((message) => messageParts(message, body));
    demandResults(parts);
    const blocks = [[body.model, body.prompt_cache_key, body.tools], ...body.messages].map(blockOf);
    return { tools, parts, blocks, cachedBlocks: blocks.length, stale: [] };
  },

  events({ thinking, text, calls, usage }, { body }) {
    const head = { id: `chatcmpl-${crypto.randomUUID()}`, object: 'chat.completion.chunk', created: 1 };
    const chunk = (fields) => ({ ...head, model: body.model, ...fields });
    const delta = (fields, finish_reason = null) =>
      chunk({ choices: [{ index: 0, delta: fields, finish_reason }] });
    const callDeltas = ({ id, name, args }, index) => [
      delta({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
      ...deltasOf(JSON.stringify(args)).map((piece) =>
        delta({ tool_calls: [{ index, function: { arguments: piece } }] }),
      ),
    ];
    const totals = {
      prompt_tokens: usage.input,
      prompt_tokens_details: { cached_tokens: usage.cached },
      completion_tokens: usage.output,
      total_tokens: usage.input + usage.output,
    };
    return [
      delta({ role: 'assistant', content: '' }),
      ...deltasOf(isDeepSeek(body) ? thinking : '').map((piece) => delta({ reasoning_content: piece })),
      ...deltasOf(text).map((content) => delta({ content })),
      ...calls.flatMap(callDeltas),
      delta({}, calls.length > 0 ? 'tool_calls' : 'stop'),
      ...(body.stream_options?.include_usage ? [chunk({ choices: [], usage: totals })] : []),
    ];
  },
};
