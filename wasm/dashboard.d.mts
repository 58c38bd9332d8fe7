import type { Runtime } from './mcpstack.mjs';

export interface DashboardRuntime extends Runtime {
  /** A session that can run the operator's client operations. */
  openDashboardSession(): number;
  /** A JSON array. */
  routeTable(): string;
  /** A JSON object, or "null". */
  resolveRoute(route: string): string;
}

export default function createRuntime(options?: { wasmBinary?: Uint8Array }): Promise<DashboardRuntime>;
