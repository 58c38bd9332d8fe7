// A mock Chat Completions provider that requires a key. Each of its models has one fault, or none.
import { json } from 'node:stream/consumers';
import { listen } from './loopback.ts';

export const providerKey = 'sk-test-7Qf2kXw9LmZ4';
const thought = 'I should look the parcel up.';

const refusals = {
  unpaid: [429, { message: 'You exceeded your current quota.', code: 'insufficient_quota' }],
  'gpt-6-astra': [400, { message: 'Function tools are not supported here. Please use /v1/responses instead.' }],
  toolless: [400, { message: 'toolless does not support tools' }],
  busy: [429, { message: 'Slow down.' }],
  indiscreet: [500, { message: `Something broke while using ${providerKey}.` }],
};

const callOf = (name, args) => ({
  reasoning_content: thought,
  tool_calls: [{ index: 0, id: 'call_1', type: 'function', function: { name, arguments: args } }],
});

/** How each model first answers the question of a connection test. */
const firstSteps = {
  good: callOf('findParcel', '{"parcelId":"P-17"}'),
  other: callOf('findParcel', '{"parcelId":"P-17"}'),
  forgetful: callOf('findParcel', '{"parcelId":"P-17"}'),
  'behind-proxy': callOf('findParcel', '{"parcelId":"P-17"}'),
  garbled: callOf('findParcel', '{"parcelId":'),
  chatty: { content: `I would look that up with ${providerKey}.` },
};

/** Returns a delta, or an HTTP status with its error. */
function answer({ model, messages }) {
  if (model in refusals) return refusals[model];
  if (!(model in firstSteps)) {
    return [404, { message: `The model ${model} does not exist.`, code: 'model_not_found' }];
  }
  const last = messages.at(-1);
  if (last.role !== 'tool') {
    return /parcel/.test(JSON.stringify(last.content)) ? firstSteps[model] : { content: `Hello from ${model}.` };
  }
  if (model === 'behind-proxy' || messages.at(-2).reasoning_content !== thought) {
    return [400, { message: 'Invalid signature in thinking block.' }];
  }
  if (model === 'forgetful') return { content: 'I do not know.' };
  return { content: `It is in locker ${JSON.parse(last.content).locker}.` };
}

/**
 * Starts the provider. Its API is under `address`, and /site is a web page. `requests` has each call's key, body
 * and port.
 */
export async function startProvider() {
  const requests = [];
  const listener = await listen(async (request, response) => {
    const refuse = (status, error) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error }));
    const key = request.headers.authorization?.replace('Bearer ', '');
    const body = await json(request);
    requests.push({ key, body, port: request.socket.remotePort });

    if (request.url.startsWith('/site'))
      return response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Hi');
    if (request.url !== '/v1/chat/completions') return refuse(404, { message: `${request.url} was not found.` });
    if (key !== providerKey) return refuse(401, { message: `Incorrect API key provided: ${key}.` });
    const delta = answer(body);
    if (Array.isArray(delta)) return refuse(...delta);

    const choices = [{ index: 0, delta, finish_reason: delta.tool_calls ? 'tool_calls' : 'stop' }];
    const usage = { prompt_tokens: 1000, completion_tokens: 100, prompt_tokens_details: { cached_tokens: 750 } };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(`data: ${JSON.stringify({ choices, usage })}\n\ndata: [DONE]\n\n`);
  });
  return { ...listener, address: `${listener.url}/v1`, requests };
}
