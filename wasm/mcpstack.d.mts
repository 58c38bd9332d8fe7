/** A session is a number here. `web/sdk/src/session.ts` makes an object of it, and describes its methods. */
export interface Runtime {
  openSession(): number;
  send(session: number, message: string, now: number): string;
  receive(session: number, stream: number, bytes: Uint8Array, now: number): string;
  messages(session: number): string;
  closeSession(session: number): void;
  /** Takes a table's `columns` and `rows` as a JSON object, and returns them as CSV. */
  tableCsv(table: string): string;
}

export default function createRuntime(options?: { wasmBinary?: Uint8Array }): Promise<Runtime>;
