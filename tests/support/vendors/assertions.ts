// What should hold for the requests of one thread, in any protocol.
import assert from 'node:assert/strict';
import { type Exchange, sharedBlocks } from './mock.ts';
import type { Part } from './protocol.ts';

export const textOf = (parts: Part[]) =>
  parts.flatMap((part) => part.text ?? (part.parts ? textOf(part.parts) : [])).join('\n');

export const refusalsIn = (exchanges: Exchange[]) => exchanges.flatMap(({ refusal }) => refusal ?? []);

/** The thinking that a request sends back. */
export const thinkingIn = ({ prompt }: Exchange) =>
  prompt.parts.filter(({ type }) => type === 'thinking').map(({ seal }) => seal);

/** The thinking that these answers gave out, in the form in which it goes back. */
export function thinkingFrom(exchanges: Exchange[]) {
  return exchanges.flatMap(({ path, body, reply }) => {
    if (!path.endsWith('/chat/completions')) return reply.seal;
    return body.model.startsWith('deepseek') ? reply.thinking : [];
  });
}

/** No request is refused, and each has the whole of the one before at its start, and all the thinking so far. */
export function assertOnlyGrows(exchanges: Exchange[]) {
  assert.deepEqual(refusalsIn(exchanges), []);
  assert(exchanges.length > 1, 'there is nothing to compare');
  const inherited = thinkingIn(exchanges[0]);
  for (const [index, exchange] of exchanges.entries()) {
    const { prompt } = exchange;
    assert.deepEqual(prompt.stale, [], `request ${index} has stale thinking`);
    if (index === 0) continue;
    const before = exchanges[index - 1].prompt;
    const shared = sharedBlocks(before, prompt);
    if (shared < before.blocks.length) {
      assert.equal(prompt.blocks[shared], before.blocks[shared], `request ${index} changes block ${shared}`);
    }
    const expected = [...inherited, ...thinkingFrom(exchanges.slice(0, index))];
    assert.deepEqual(thinkingIn(exchange), expected, `request ${index} leaves out thinking`);
  }
}
