// Both clients read the same bytes over loopback in Node, and draw nothing.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { HttpAgent } from '@ag-ui/client';
import { createChat, loadWasm } from '../../../web/sdk/src/core.ts';
import { longArguments, longText } from '../mocks/long-streams.ts';
import { takeTurns } from '../support/measure.ts';
import { buildFolder, startMock } from '../support/programs.ts';
import { compare } from '../support/report.ts';

const earlierMessages = Array.from({ length: 200 }, (_, index) => ({
  id: `earlier-${index}`,
  role: index % 2 ? 'assistant' : 'user',
  content: `Message ${index}. `.padEnd(1000, 'Some earlier words. '),
}));

// Each opens a thread. It gives a function that sends a message, and one that gives the answer.
const clients = {
  async 'MCP Stack'(url: string, messages: object[]) {
    const chat = createChat({ url, initial: { messages } });
    while (chat.status.phase === 'loading') await new Promise(setImmediate);
    chat.subscribe(chat.getSnapshot);
    return {
      send: async () => assert.equal((await chat.send('Go on')).failure, undefined),
      answer: () => chat.messages.at(-1),
      [Symbol.dispose]: () => chat.close(),
    };
  },

  async '@ag-ui/client'(url: string, initialMessages: object[]) {
    const agent = new HttpAgent({ url, initialMessages });
    return {
      send() {
        agent.addMessage({ id: 'question', role: 'user', content: 'Go on' });
        return agent.runAgent();
      },
      answer: () => agent.messages.at(-1),
      [Symbol.dispose]() {},
    };
  },
};

function timeRun(url: string, messages: object[], check) {
  async function measure(open) {
    using client = await open(url, messages);
    const start = performance.now();
    await client.send();
    const elapsed = performance.now() - start;
    check(client.answer());
    return elapsed;
  }
  return takeTurns(clients, measure, { warmUps: 5, rounds: 9 });
}

export default async function () {
  await loadWasm(await readFile(join(buildFolder, 'wasm/dist/mcpstack.wasm')));
  await using server = await startMock('ag-ui');

  const text = await timeRun(`${server.url}/text`, earlierMessages, ({ content }) => {
    assert.equal(content, longText.join(''));
  });
  compare('Client, 10,000 deltas after 200 messages', text, 'ms', 10);

  const call = await timeRun(`${server.url}/arguments`, [], ({ toolCalls }) => {
    assert.equal(toolCalls[0].function.arguments, longArguments.join(''));
  });
  compare('Client, 200 KB of arguments in 10,000 deltas', call, 'ms', 10);
}
