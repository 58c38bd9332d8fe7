// An AG-UI server whose answers are made beforehand, so that a client never waits for it.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { longArguments, longText } from './long-streams.ts';

const frames = (...events: object[]) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
const messageId = 'answer';
const toolCallId = 'call';

const answers = {
  '/text': frames(
    { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' },
    ...longText.map((delta) => ({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta })),
    { type: 'TEXT_MESSAGE_END', messageId },
  ),
  '/arguments': frames(
    { type: 'TOOL_CALL_START', toolCallId, toolCallName: 'saveRows', parentMessageId: messageId },
    ...longArguments.map((delta) => ({ type: 'TOOL_CALL_ARGS', toolCallId, delta })),
    { type: 'TOOL_CALL_END', toolCallId },
  ),
};
const bytes = new Map(Object.entries(answers).map(([path, text]) => [path, Buffer.from(text)]));

createServer(async (request, response) => {
  if (request.method !== 'POST') return response.end();
  const { threadId, runId } = await json(request);
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.write(frames({ type: 'RUN_STARTED', threadId, runId }));
  response.write(bytes.get(request.url));
  response.end(frames({ type: 'RUN_FINISHED', threadId, runId }));
}).listen(Number(process.env.PORT), '127.0.0.1');
