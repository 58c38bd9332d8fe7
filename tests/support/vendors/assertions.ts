// Assertions about the requests of one thread, which hold in any protocol.
import assert from 'node:assert/strict';
import { type Exchange, sharedBlocks } from './mock.ts';
import type { Part } from './protocol.ts';

export const textOf = (parts: Part[]) =>
  parts.flatMap((part) => part.text ?? (part.parts ? textOf(part.parts) : [])).join('\n');

export const refusalsIn = (exchanges: Exchange[]) => exchanges.flatMap(({ refusal }) => refusal ?? []);

/** Returns the thinking that a request sends back to the model. */
export const thinkingIn = ({ prompt }: Exchange) =>
  prompt.parts.filter(({ type }) => type === 'thinking').map(({ seal }) => seal);

/** Returns the thinking that the model produced in these exchanges, in the form in which it is sent back. */
export function thinkingFrom(exchanges: Exchange[]) {
  return exchanges.flatMap(({ path, body, reply }) => {
    if (!path.endsWith('/chat/completions')) return reply.seal;
    return body.model.startsWith('deepseek') ? reply.thinking : [];
  });
}

/**
 * Asserts that no request was refused, and that each starts with the whole previous one and has all thinking so
 * far.
 */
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
