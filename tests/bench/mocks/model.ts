// An OpenAI-compatible model. The user's last message names the pace of its answer.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { answerChunks } from './answer.ts';

let release = Promise.withResolvers<void>();

const paces = {
  burst(say) {
    for (const chunk of answerChunks) say(chunk);
  },

  async paced(say) {
    for (const chunk of answerChunks) {
      say(chunk);
      await sleep(5);
    }
  },

  /** Waits after the first word, until GET /release. */
  async hold(say) {
    say(answerChunks[0]);
    await release.promise;
    say(answerChunks.slice(1).join(''));
  },

  /** Each chunk is the time that it left, by the clock that all processes share. Some follow at once. */
  async clock(say) {
    for (let index = 0; index < 200; index++) {
      say(`${process.hrtime.bigint()} `);
      if (index % 8 > 0) await sleep(index % 8);
    }
  },
};

createServer(async (request, response) => {
  if (request.url === '/release') {
    release.resolve();
    release = Promise.withResolvers();
  }
  if (request.method !== 'POST') return response.end();

  const question = JSON.stringify((await json(request)).messages.findLast(({ role }) => role === 'user'));
  const envelope = { id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'mock' };
  const send = (members) => response.write(`data: ${JSON.stringify({ ...envelope, ...members })}\n\n`);
  const sendDelta = (delta, finish_reason = null) => send({ choices: [{ index: 0, delta, finish_reason }] });

  response.writeHead(200, { 'content-type': 'text/event-stream' });
  await paces[question.match(/(burst|paced|hold|clock)"/)[1]]((content) => sendDelta({ content }));
  sendDelta({}, 'stop');
  send({ choices: [], usage: { prompt_tokens: 200, completion_tokens: 200, total_tokens: 400 } });
  response.end('data: [DONE]\n\n');
}).listen(Number(process.env.PORT), '127.0.0.1');
