// This is the headless core. It touches no DOM, and runs in a page, a worker or Node.
import { Chat } from './chat.ts';
import type { HeadlessOptions } from './driver.ts';
import { loadRuntime } from './runtime.ts';

export { type Chat, type ChatSnapshot, isBusy } from './chat.ts';
export type * from './types.ts';
export type { HeadlessOptions };

/** Starts a chat. Give a function to have the options read anew at each use, and `close` the chat when done. */
export function createChat(options: HeadlessOptions | (() => HeadlessOptions)): Chat {
  return new Chat(options);
}

/** Loads the WASM module before the first chat needs it. Give its bytes where it cannot be fetched. */
export async function loadWasm(bytes?: Uint8Array): Promise<void> {
  await loadRuntime(bytes);
}
