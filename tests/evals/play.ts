// Plays one case as a browser would, and declines every write.
import { Conversation } from '../support/conversation.ts';

/** Gives the last turn's text, its calls, and the interrupts that hold its writes. */
export async function play(url, token, { route, say }) {
  const conversation = new Conversation(url, token, { route });
  const turns = [];
  for (const content of [say].flat()) {
    const turn = await conversation.say(content);
    turns.push(turn);
    if (turn.interrupts.length > 0) await conversation.decide(turn.interrupts, undefined, 'cancelled');
  }
  return turns.at(-1);
}
