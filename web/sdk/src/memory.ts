import type { ChatOptions } from './types.ts';

interface Remembered {
  appSessionKey?: string;
  draft?: string;
  /** Messages typed before the WASM module was ready. */
  early?: string[];
  /** The session's own saved state. */
  saved?: object;
}

/** What survives a reload of this tab. Where the browser forbids storage, it lasts as long as the page. */
export class Memory {
  readonly #key: string;
  #value: Remembered = {};

  constructor({ serviceUrl = '', agentId, appSessionKey }: ChatOptions) {
    this.#key = `mcpstack:${serviceUrl}:${agentId}`;
    try {
      this.#value = JSON.parse(sessionStorage.getItem(this.#key) ?? '{}');
    } catch {
      // Start empty.
    }
    if (this.#value.appSessionKey !== appSessionKey) this.#write({ appSessionKey });
  }

  get value(): Remembered {
    return this.#value;
  }

  update(changes: Remembered): void {
    this.#write({ ...this.#value, ...changes });
  }

  #write(value: Remembered): void {
    this.#value = value;
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(value));
    } catch {
      // The chat still works; only a reload forgets it.
    }
  }
}
