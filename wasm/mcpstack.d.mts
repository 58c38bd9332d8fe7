/** One thread's state machine. Messages and commands are JSON text; `now` is `Date.now()`. */
export interface Session {
  send(message: string, now: number): string;
  receive(stream: number, bytes: Uint8Array, now: number): string;
  /** The thread as a JSON array of AG-UI messages. */
  messages(): string;
  /** Frees its memory, which the garbage collector cannot see. */
  delete(): void;
}

export interface Runtime {
  Session: new () => Session;
  /** One line of CSV from a JSON array of numbers and text. */
  csvRow(cells: string): string;
}

export default function createRuntime(options?: { wasmBinary?: Uint8Array }): Promise<Runtime>;
