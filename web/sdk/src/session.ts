import type { Runtime } from './runtime.ts';

/**
 * Wraps one thread's state machine in the WASM module. Messages and commands are JSON text; `now` is `Date.now()`.
 */
export class Session {
  readonly #runtime: Runtime;
  readonly #handle: number;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#handle = runtime.openDashboardSession?.() ?? runtime.openSession();
  }

  send(message: string, now: number): string {
    return this.#runtime.send(this.#handle, message, now);
  }

  receive(stream: number, bytes: Uint8Array, now: number): string {
    return this.#runtime.receive(this.#handle, stream, bytes, now);
  }

  /** Returns the thread as a JSON array of AG-UI messages. */
  messages(): string {
    return this.#runtime.messages(this.#handle);
  }

  /** Frees the session's memory, which the garbage collector cannot see. Nothing may be called afterwards. */
  close(): void {
    this.#runtime.closeSession(this.#handle);
  }
}
