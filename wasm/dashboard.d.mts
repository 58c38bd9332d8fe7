import type { Runtime } from './mcpstack.mjs';

export interface DashboardRuntime extends Runtime {
  /** Opens a session that can run the operator's client operations. */
  openDashboardSession(): number;
  /** Returns a JSON array of `Route`. */
  routeTable(): string;
  /** Returns a `PageContext` with its route's pattern and title as JSON, or "null" for an unknown route. */
  resolveRoute(route: string): string;
  /** Takes a `ClientSetup` and returns a `ClientConfig`, both as JSON. */
  clientConfig(setup: string): string;
  /** Takes an `Embedding` as JSON. */
  embedCode(embedding: string): string;
  textColorOn(background: string): string;
}

export default function createRuntime(options?: { wasmBinary?: Uint8Array }): Promise<DashboardRuntime>;
