// The interface of a mock of one vendor's protocol, and the rules that all the mocks share.
import type { IncomingHttpHeaders } from 'node:http';

/**
 * One piece of a request, in no vendor's words. The fields beyond `role` and `type` are `text` for text,
 * `mediaType` and `data` for an image or a document, `seal` for thinking, `id`, `name` and `args` for a call,
 * and `id` and `parts` for a result.
 */
export interface Part {
  role: 'system' | 'user' | 'assistant' | 'tool';
  type: 'text' | 'image' | 'document' | 'thinking' | 'call' | 'result';
  [field: string]: unknown;
}

export interface Prompt {
  tools: { name: string; description?: string; parameters: object }[];
  parts: Part[];
  /** The request cut into pieces of JSON, in the order in which the vendor caches it, and without cache marks. */
  blocks: string[];
  /** The number of blocks that the vendor caches for the next request. */
  cachedBlocks: number;
  /** The thinking that was made after another prefix, and that the vendor ignores instead of refusing. */
  stale: string[];
}

export interface Reply {
  thinking: string;
  text: string;
  calls: { id: string; name: string; args: object }[];
  /** Stands for the thinking in later requests: a signature, or encrypted content. */
  seal: string;
  usage: { input: number; cached: number; cacheWrite: number; output: number };
}

export interface Request {
  headers: IncomingHttpHeaders;
  // biome-ignore lint/suspicious/noExplicitAny: The body's type is what the tests check.
  body: any;
}

export interface Protocol {
  /** Reads a request, and throws a Refusal if it breaks one of the vendor's rules. */
  read(request: Request, seals: Seals): Prompt;
  events(reply: Reply, request: Request): object[];
  /** Formats one event as a frame of the stream. */
  frame(event: object): string;
  lastFrame?: string;
  errorBody(refusal: Refusal): object;
  /** These two return the name of a type in published-types.ts. */
  requestType(request: Request): string;
  eventType(request: Request): string;
}

export class Refusal extends Error {
  readonly status: number;
  readonly code: string | null;

  constructor(message: string, { status = 400, code = null } = {}) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

export function demand(rule: unknown, message: string, details = {}) {
  if (!rule) throw new Refusal(message, details);
}

/** Ties each piece of thinking to the blocks that came before it. */
export class Seals {
  #issued = new Map<string, { prefix: string; thinking: string }>();

  issue(blocks: string[], thinking: string) {
    const seal = crypto.randomUUID();
    this.#issued.set(seal, { prefix: blocks.join(), thinking });
    return seal;
  }

  /** Returns the text of the thinking, or undefined for a seal that was never issued or has been revoked. */
  thinkingOf(seal: string) {
    return this.#issued.get(seal)?.thinking;
  }

  follows(seal: string, blocks: string[]) {
    return this.#issued.get(seal)?.prefix === blocks.join();
  }

  revokeAll() {
    this.#issued.clear();
  }
}

export function demandToolNames(tools: Prompt['tools'], maxLength: number) {
  const names = tools.map(({ name }) => name);
  for (const name of names) {
    demand(/^[\w-]+$/.test(name) && name.length <= maxLength, `The tool name ${name} does not match the pattern.`);
  }
  demand(new Set(names).size === names.length, 'Tool names must be unique.');
}

/** Requires that each call has one result, which comes before anything else that the user or the model says. */
export function demandResults(parts: Part[]) {
  const seen = new Set();
  const waiting = new Set();
  let answering = false;
  const demandNoneWaiting = () =>
    demand(waiting.size === 0, `No result was found for ${[...waiting].join(', ')}.`);
  for (const { role, type, id } of parts) {
    if (type === 'result') demand(waiting.delete(id), `The result for ${id} follows no call.`);
    else if (role !== 'assistant' || answering) demandNoneWaiting();
    if (type === 'call') {
      demand(!seen.has(id), `Two calls have the id ${id}.`);
      seen.add(id);
      waiting.add(id);
    }
    answering = type === 'result';
  }
  demandNoneWaiting();
}

export function mediaPart(role: Part['role'], type: 'image' | 'document', mediaType: string, data: string): Part {
  const supported = type === 'image' ? /^image\/(png|jpeg|gif|webp)$/ : /^application\/pdf$/;
  demand(supported.test(mediaType), `The ${type} has the unsupported type ${mediaType}.`);
  demand(data && Buffer.from(data, 'base64').toString('base64') === data, `The ${type} is not valid base64.`);
  return { role, type, mediaType, data };
}

export const namedFrame = (event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;

/** Cuts text into the deltas of a stream, so that a reader must join them. */
export const deltasOf = (text: string) => text.match(/.{1,12}/gsu) ?? [];
