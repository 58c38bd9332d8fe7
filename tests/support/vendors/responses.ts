// Mocks OpenAI's Responses API, for a reasoning model and a client that stores nothing with the vendor.
import { blockOf, dataUrlPart, demandTools, errorBody } from './openai.ts';
import {
  deltasOf,
  demand,
  demandResults,
  namedFrame,
  type Part,
  type Protocol,
  type Reply,
  type Seals,
} from './protocol.ts';

const newId = (prefix: string) => `${prefix}_${crypto.randomUUID().replaceAll('-', '')}`;

function contentParts(role: Part['role'], content): Part[] {
  if (typeof content === 'string') return [{ role, type: 'text', text: content }];
  return content.map((part) => {
    const allowed = role === 'assistant' ? /^output_text$/ : /^input_/;
    demand(allowed.test(part.type), `The role ${role} cannot have content of the type ${part.type}.`);
    if (part.type.endsWith('_text')) return { role, type: 'text', text: part.text };
    if (part.type === 'input_image') return dataUrlPart(role, 'image', part.image_url);
    demand(part.filename, 'A file needs a filename.');
    return dataUrlPart(role, 'document', part.file_data);
  });
}

function reasoningPart({ id, encrypted_content: seal }, next, seals: Seals): Part {
  demand(seal, `Item with id '${id}' not found. Items are not persisted when store is false.`, { status: 404 });
  demand(seals.thinkingOf(seal) !== undefined, `The encrypted content ${seal} could not be verified.`, {
    code: 'invalid_encrypted_content',
  });
  const isFollowed = next?.role === 'assistant' || ['function_call', 'reasoning'].includes(next?.type);
  demand(isFollowed, `Item '${id}' of type 'reasoning' was provided without its required following item.`);
  return { role: 'assistant', type: 'thinking', seal };
}

function itemParts(item, next, seals: Seals): Part[] {
  const { type = 'message', role, call_id: id } = item;
  if (type === 'message') return contentParts(role === 'developer' ? 'system' : role, item.content);
  if (type === 'reasoning') return [reasoningPart(item, next, seals)];
  demand(type.startsWith('function_call'), `Items are not persisted, so ${type} cannot be resolved.`);
  demand(id && id.length <= 64, 'A call_id has 1 to 64 characters.');
  if (type === 'function_call_output') {
    return [{ role: 'tool', type: 'result', id, parts: contentParts('tool', item.output) }];
  }
  demand(item.id?.startsWith('fc') ?? true, `The id ${item.id} must begin with "fc".`);
  return [{ role: 'assistant', type: 'call', id, name: item.name, args: JSON.parse(item.arguments) }];
}

function reasoningOutput({ thinking, seal }: Reply, body) {
  const part = { type: 'summary_text', text: thinking };
  const summary = body.reasoning?.summary ? [part] : [];
  const done = { type: 'reasoning', id: newId('rs'), summary, encrypted_content: seal };
  const summaryEvents = [
    { type: 'response.reasoning_summary_part.added', part: { ...part, text: '' } },
    ...deltasOf(thinking).map((delta) => ({ type: 'response.reasoning_summary_text.delta', delta })),
    { type: 'response.reasoning_summary_text.done', text: thinking },
    { type: 'response.reasoning_summary_part.done', part },
  ];
  return {
    // The vendor warns that this first copy of the encrypted content may be incomplete.
    added: { ...done, summary: [], encrypted_content: seal.slice(0, 8) },
    events: summary.length > 0 ? summaryEvents.map((event) => ({ ...event, summary_index: 0 })) : [],
    done,
  };
}

function messageOutput({ text, calls }: Reply) {
  const part = { type: 'output_text', text, annotations: [] };
  const phase = calls.length > 0 ? 'commentary' : 'final_answer';
  const done = {
    type: 'message',
    id: newId('msg'),
    role: 'assistant',
    status: 'completed',
    phase,
    content: [part],
  };
  const events = [
    { type: 'response.content_part.added', part: { ...part, text: '' } },
    ...deltasOf(text).map((delta) => ({ type: 'response.output_text.delta', delta, logprobs: [] })),
    { type: 'response.output_text.done', text, logprobs: [] },
    { type: 'response.content_part.done', part },
  ];
  return {
    added: { ...done, status: 'in_progress', content: [] },
    events: events.map((event) => ({ ...event, content_index: 0 })),
    done,
  };
}

function callOutput({ id, name, args }) {
  const json = JSON.stringify(args);
  const done = { type: 'function_call', id: newId('fc'), call_id: id, name, arguments: json, status: 'completed' };
  const events = [
    ...deltasOf(json).map((delta) => ({ type: 'response.function_call_arguments.delta', delta })),
    { type: 'response.function_call_arguments.done', arguments: json },
  ];
  return { added: { ...done, arguments: '', status: 'in_progress' }, events, done };
}

const emptyResponse = (body) => ({
  id: newId('resp'),
  object: 'response',
  created_at: 1,
  model: body.model,
  status: 'in_progress',
  output: [],
  output_text: '',
  access_programs: null,
  error: null,
  incomplete_details: null,
  instructions: null,
  metadata: null,
  parallel_tool_calls: true,
  temperature: null,
  top_p: null,
  tool_choice: 'auto',
  tools: [],
});

const usageOf = ({ input, cached, output }: Reply['usage']) => ({
  input_tokens: input,
  input_tokens_details: { cached_tokens: cached, cache_write_tokens: 0 },
  output_tokens: output,
  output_tokens_details: { reasoning_tokens: 0 },
  total_tokens: input + output,
});

export const responses: Protocol = {
  errorBody,
  frame: namedFrame,
  requestType: () => 'ResponsesRequest',
  eventType: () => 'ResponsesEvent',

  read({ body }, seals) {
    demand(body.store === false && !body.previous_response_id, 'This organization does not store responses.');
    demand(
      body.include?.includes('reasoning.encrypted_content'),
      'Reasoning that is not stored must be included.',
    );
    const tools = body.tools ?? [];
    demandTools(tools);
    for (const { name, parameters } of tools) {
      const hasLookaround = /"pattern":"(?:[^"\\]|\\.)*\(\?<?[=!]/.test(JSON.stringify(parameters));
      demand(!hasLookaround, `A pattern in the schema of ${name} has lookaround, which is not supported.`);
    }

    const parts = contentParts('system', body.instructions ?? []);
    const blocks = [[body.model, body.prompt_cache_key, body.reasoning, tools], body.instructions ?? ''].map(
      blockOf,
    );
    const stale = [];
    for (const [index, item] of body.input.entries()) {
      parts.push(...itemParts(item, body.input[index + 1], seals));
      if (item.type === 'reasoning' && !seals.follows(item.encrypted_content, blocks)) stale.push(item.id);
      blocks.push(blockOf(item));
    }
    demandResults(parts);
    return { tools, parts, blocks, cachedBlocks: blocks.length, stale };
  },

  events(reply, { body }) {
    const outputs = [
      ...(reply.thinking ? [reasoningOutput(reply, body)] : []),
      ...(reply.text ? [messageOutput(reply)] : []),
      ...reply.calls.map(callOutput),
    ];
    const response = emptyResponse(body);
    const output = outputs.map(({ done }) => done);
    const completed = { ...response, status: 'completed', output, output_text: reply.text };
    return [
      { type: 'response.created', response },
      { type: 'response.in_progress', response },
      ...outputs.flatMap(({ added, events, done }, output_index) => [
        { type: 'response.output_item.added', output_index, item: added },
        ...events.map((event) => ({ ...event, output_index, item_id: done.id })),
        { type: 'response.output_item.done', output_index, item: done },
      ]),
      { type: 'response.completed', response: { ...completed, usage: usageOf(reply.usage) } },
    ].map((event, sequence_number) => ({ ...event, sequence_number }));
  },
};
