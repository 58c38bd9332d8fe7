import { loadRuntime } from './runtime.ts';
import type { Routes } from './types.ts';

/** The dashboard's route table and resolver: the C++ that the server and the operator use too. */
export async function loadRoutes(): Promise<Routes> {
  const runtime = await loadRuntime();
  return {
    table: JSON.parse(runtime.routeTable()),
    resolve: (route) => JSON.parse(runtime.resolveRoute(route)) ?? undefined,
  };
}
