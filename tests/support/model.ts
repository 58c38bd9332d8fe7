import { once } from 'node:events';
import { json } from 'node:stream/consumers';
import { listen } from './loopback.ts';

/**
 * An OpenAI-compatible endpoint that plays one step of its script for each request. A step is text, a list of
 * [tool, arguments, id] calls, or an async generator function of text or whole deltas. If that throws, the
 * connection breaks. Once the script has ended, `improvise` gives the step for a request's messages.
 */
export async function startScriptedModel() {
  const model = { steps: [], requests: [], play: (...steps) => Object.assign(model, { steps, requests: [] }) };
  model.improvise = () => 'The script has ended.';
  let callCount = 0;
  const toolCall = ([name, args = {}, id = `call_${++callCount}`], index) => ({
    index,
    id,
    type: 'function',
    function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
  });

  const listener = await listen(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body) return;
    model.requests.push(body);
    const step = model.steps.shift() ?? model.improvise(body.messages);
    const send = (delta, finish_reason = null) =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    model.hungUp = once(response, 'close');
    try {
      if (Array.isArray(step)) send({ tool_calls: step.map(toolCall) });
      else if (typeof step === 'string') send({ content: step });
      else for await (const piece of step()) send(typeof piece === 'string' ? { content: piece } : piece);
    } catch {
      return response.destroy();
    }
    send({}, Array.isArray(step) ? 'tool_calls' : 'stop');
    response.end('data: [DONE]\n\n');
  });

  return Object.assign(model, {
    options: {
      flags: ['--model', 'openai:scripted'],
      env: { OPENAI_BASE_URL: listener.url, OPENAI_API_KEY: 'none' },
    },
    /** The tool results that the model was last shown. */
    results: () =>
      model.requests
        .at(-1)
        .messages.filter(({ role }) => role === 'tool')
        .map(({ content }) => content),
  });
}
