// The dashboard's way into its own build of the WASM module. The npm package does not include this file.
import type { ClientConfig, ClientSetup, Embedding } from '#records';
import createRuntime, { type DashboardRuntime } from '../../../build/wasm/dist/dashboard.mjs';
import { serialize, useRuntime } from './runtime.ts';
import type { Routes } from './types.ts';

export type { ClientSetup, Embedding, McpEndpoint } from '#records';

let runtime: DashboardRuntime;

/**
 * Loads the module, and returns the route table that the server and the operator use too. Call it before any other
 * function of this file, and before starting a chat with the `dashboard` option.
 */
export async function loadDashboardModule(): Promise<Routes> {
  runtime = await createRuntime();
  useRuntime(runtime);
  return {
    table: JSON.parse(runtime.routeTable()),
    resolve: (route) => JSON.parse(runtime.resolveRoute(route)) ?? undefined,
  };
}

/** Writes the command or the settings with which an MCP client reaches a server or a Gateway. */
export function clientConfig(setup: ClientSetup): ClientConfig {
  return JSON.parse(runtime.clientConfig(serialize(setup)));
}

/** Writes the code that puts an agent's chat into a page. */
export function embedCode(embedding: Embedding): string {
  return runtime.embedCode(serialize(embedding));
}

/** Returns black or white, whichever is easier to read on a "#rrggbb" color. */
export function textColorOn(background: string): string {
  return runtime.textColorOn(background);
}
