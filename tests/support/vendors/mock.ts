// A strict stand-in for the hosted models: one address that speaks every vendor's protocol, and plays one script.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { listen, temporaryFolder } from '../server.ts';
import { anthropic } from './anthropic.ts';
import { chat } from './chat.ts';
import { demand, type Prompt, type Protocol, Refusal, type Reply, type Request, Seals } from './protocol.ts';
import { responses } from './responses.ts';
import { typeErrors } from './type-check.ts';

export const apiKey = 'mock-key';

/** The mock's models, as values for --model. */
export const models = {
  responses: 'openai-responses:gpt-6-astra',
  chat: 'openai-chat:gpt-5.6',
  deepSeek: 'openai-chat:deepseek-v4-pro',
  anthropic: 'anthropic:claude-sonnet-5-6',
  azure: 'azure:support-desk',
};

const hasBearer = ({ authorization }) => authorization === `Bearer ${apiKey}`;
const routes = {
  '/v1/responses': { protocol: responses, hasKey: hasBearer },
  '/v1/chat/completions': { protocol: chat, hasKey: hasBearer },
  '/v1/messages': {
    protocol: anthropic,
    hasKey: (headers) => headers['x-api-key'] === apiKey || hasBearer(headers),
  },
  '/openai/v1/responses': { protocol: responses, hasKey: (headers) => headers['api-key'] === apiKey },
};

type Call = [name: string, args?: object];
/** A bare string is text, and a bare list is calls. The model thinks at each step, unless `thinking` is empty. */
type Answer = string | Call[] | { thinking?: string; text?: string; calls?: Call[] };
export type Step = Answer | ((prompt: Prompt) => Answer);

/** A recorded request. It has either a `refusal`, or its `prompt`, `reply` and `events`. */
export interface Exchange extends Request {
  path: string;
  bytes: number;
  protocol: Protocol;
  refusal?: string;
  prompt?: Prompt;
  reply?: Reply;
  events?: object[];
}

const tokensIn = (blocks: string[]) => Math.ceil(Buffer.byteLength(blocks.join('')) / 4);

/** Counts the blocks that two prompts share at their start. */
export function sharedBlocks(earlier: Prompt, later: Prompt) {
  const index = earlier.blocks.findIndex((block, position) => block !== later.blocks[position]);
  return index < 0 ? earlier.blocks.length : index;
}

function inputUsage(prompt: Prompt, before?: Prompt) {
  const reused = before ? Math.min(sharedBlocks(before, prompt), before.cachedBlocks) : 0;
  const upTo = (count: number) => tokensIn(prompt.blocks.slice(0, count));
  const cached = upTo(reused);
  return { input: tokensIn(prompt.blocks), cached, cacheWrite: Math.max(0, upTo(prompt.cachedBlocks) - cached) };
}

function spelledOut(answer: Answer) {
  if (typeof answer === 'string') return { text: answer };
  return Array.isArray(answer) ? { calls: answer } : answer;
}

export class VendorMock {
  url = '';
  /** Every request that the mock has received so far. */
  exchanges: Exchange[] = [];
  #steps: Step[] = [];
  #seals = new Seals();
  #callCount = 0;

  /** Sets the script. Each request that is not refused takes one step. */
  play(...steps: Step[]) {
    this.#steps = steps;
  }

  /** Returns a function that lists the exchanges from now on. */
  record() {
    const start = this.exchanges.length;
    return () => this.exchanges.slice(start);
  }

  /** Makes the mock refuse all thinking that it has produced so far. */
  revokeThinking() {
    this.#seals.revokeAll();
  }

  /** Returns the options for a server that has this model as its default, and also offers the other ones. */
  options(model = models.responses) {
    const file = join(temporaryFolder(), 'models.json');
    const settings = { price: { input: 1, output: 5, cacheRead: 0.1 } };
    writeFileSync(file, JSON.stringify(Object.fromEntries(Object.values(models).map((name) => [name, settings]))));
    const env = {
      OPENAI_BASE_URL: `${this.url}/v1`,
      OPENAI_API_KEY: apiKey,
      ANTHROPIC_BASE_URL: this.url,
      ANTHROPIC_API_KEY: apiKey,
      AZURE_OPENAI_ENDPOINT: this.url,
      AZURE_OPENAI_API_KEY: apiKey,
    };
    return { flags: ['--model', model, '--models', file], env };
  }

  /**
   * Checks every request so far against its vendor's types. This takes seconds, so do it once, in the last test.
   */
  assertWellTyped() {
    assert(this.exchanges.length > 0, 'no request was made');
    const samples = this.exchanges.map((each) => ({ type: each.protocol.requestType(each), value: each.body }));
    const errors = typeErrors(samples).map(({ index, message }) => `${samples[index].type}: ${message}`);
    assert.deepEqual(errors, []);
  }

  async respond(request, response) {
    const path = request.url.split('?')[0];
    if (!routes[path]) return response.writeHead(404).end();
    const { protocol, hasKey } = routes[path];
    const text = await readText(request);
    const before = this.exchanges.findLast(({ prompt }) => prompt)?.prompt;
    const { headers } = request;
    const exchange: Exchange = { path, protocol, headers, body: JSON.parse(text), bytes: Buffer.byteLength(text) };
    this.exchanges.push(exchange);

    try {
      demand(hasKey(headers), 'The key is missing or wrong.', { status: 401 });
      demand(exchange.body.stream, 'This mock only streams.');
      exchange.prompt = protocol.read(exchange, this.#seals);
      exchange.reply = this.#reply(exchange.prompt, before);
    } catch (error) {
      // A body of the wrong shape, or a step whose own assertion fails, is refused too. The test then shows why.
      const refusal = error instanceof Refusal ? error : new Refusal(error.stack);
      exchange.refusal = refusal.message;
      response.writeHead(refusal.status, { 'content-type': 'application/json' });
      return response.end(JSON.stringify(protocol.errorBody(refusal)));
    }

    exchange.events = protocol.events(exchange.reply, exchange);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of exchange.events) response.write(protocol.frame(event));
    response.end(protocol.lastFrame);
  }

  #reply(prompt: Prompt, before?: Prompt): Reply {
    const step = this.#steps.shift() ?? 'The script has ended.';
    const answer = spelledOut(typeof step === 'function' ? step(prompt) : step);
    const { thinking = `Thinking about request ${this.exchanges.length}.`, text = '', calls = [] } = answer;
    for (const [name] of calls) {
      assert(
        prompt.tools.some((tool) => tool.name === name),
        `A model cannot call ${name}, which is not among the request's tools.`,
      );
    }
    return {
      thinking,
      text,
      calls: calls.map(([name, args = {}]) => ({ id: `call_${++this.#callCount}`, name, args })),
      seal: this.#seals.issue(prompt.blocks, thinking),
      usage: { ...inputUsage(prompt, before), output: tokensIn([thinking, text, JSON.stringify(calls)]) },
    };
  }
}

export async function startVendorMock() {
  const mock = new VendorMock();
  mock.url = (await listen((request, response) => mock.respond(request, response))).url;
  return mock;
}
