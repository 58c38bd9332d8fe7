import type { SavedSession } from '#records';
import type { CoreOptions } from './types.ts';

interface StoredChat {
  appSessionKey?: string;
  /** The floating panel was left open. */
  open?: boolean;
  draft?: string;
  /** These messages were typed before the WASM module was ready. */
  early?: string[];
  saved?: SavedSession;
}

/**
 * Identifies the agent and the signed-in session of a chat. When the result changes, nothing of the chat is kept.
 */
export function chatKeyOf({ url, serviceUrl, agentId, appSessionKey }: CoreOptions): string {
  return JSON.stringify([url, serviceUrl, agentId, appSessionKey]);
}

/** Keeps a chat's data across a reload of this tab. Where there is no storage, it lasts as long as the object. */
export class ChatStorage {
  readonly #key: string;
  value: StoredChat = {};

  constructor({ url, serviceUrl = '', agentId, appSessionKey }: CoreOptions) {
    this.#key = `mcpstack:${url ?? `${serviceUrl}:${agentId}`}`;
    try {
      this.value = JSON.parse(window.sessionStorage.getItem(this.#key) ?? '{}');
    } catch {
      // Without storage, or with damaged data, the chat starts empty.
    }
    if (this.value.appSessionKey === appSessionKey) return;
    this.value = {};
    this.update({ appSessionKey });
  }

  update(changes: StoredChat): void {
    this.value = { ...this.value, ...changes };
    try {
      window.sessionStorage.setItem(this.#key, JSON.stringify(this.value));
    } catch {
      // The chat still works; only a reload forgets it.
    }
  }
}
