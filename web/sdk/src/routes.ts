import createRuntime from '../../../build/wasm/dist/dashboard.mjs';
import { useRuntime } from './runtime.ts';
import type { Routes } from './types.ts';

/**
 * The dashboard's route table and resolver: the C++ that the server and the operator use too. They come with the
 * dashboard's own build of the WASM module, which the `dashboard` option needs, so call this before any chat.
 */
export async function loadRoutes(): Promise<Routes> {
  const runtime = await createRuntime();
  useRuntime(runtime);
  return {
    table: JSON.parse(runtime.routeTable()),
    resolve: (route) => JSON.parse(runtime.resolveRoute(route)) ?? undefined,
  };
}
