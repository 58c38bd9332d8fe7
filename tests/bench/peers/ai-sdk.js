// The least that serves AG-UI with the AI SDK. It checks nobody and stores nothing.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { EventEncoder } from '@ag-ui/encoder';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { streamText } from 'ai';

const { MODEL_URL, PROMPT, PORT } = process.env;
const model = createOpenAICompatible({ name: 'mock', baseURL: MODEL_URL, apiKey: 'none' })('mock');
const encoder = new EventEncoder();

createServer(async (request, response) => {
  const { threadId, runId, messages } = await json(request);
  const send = (event) => response.write(encoder.encodeSSE(event));
  const messageId = randomUUID();
  const { textStream } = streamText({
    model,
    instructions: PROMPT,
    messages: messages.map(({ role, content }) => ({ role, content })),
  });

  response.writeHead(200, { 'content-type': 'text/event-stream' });
  send({ type: 'RUN_STARTED', threadId, runId });
  send({ type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' });
  for await (const delta of textStream) send({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta });
  send({ type: 'TEXT_MESSAGE_END', messageId });
  send({ type: 'RUN_FINISHED', threadId, runId });
  response.end();
}).listen(Number(PORT), '127.0.0.1');
