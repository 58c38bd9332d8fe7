import type { DashboardRuntime } from '../../../build/wasm/dist/dashboard.mjs';
import createRuntime, { type Runtime as BasicRuntime } from '../../../build/wasm/dist/mcpstack.mjs';

export type Runtime = BasicRuntime & Partial<DashboardRuntime>;

let loading: Promise<Runtime> | undefined;

/**
 * Loads the page's one instance of the WASM module. After a failed download, the next call tries again. Node
 * cannot fetch a file, so there the first call must give the module's bytes.
 */
export function loadRuntime(wasmBinary?: Uint8Array): Promise<Runtime> {
  loading ??= createRuntime({ wasmBinary }).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Makes every chat of the page use another build of the module. */
export function useRuntime(runtime: Runtime): void {
  loading = Promise.resolve(runtime);
}

/** Writes a value as JSON that the module can read. */
export function serialize(value: unknown): string {
  return JSON.stringify(value, (_key, each: unknown) => {
    // Half of a surrogate pair has no UTF-8 form, and the session would refuse the whole message.
    if (typeof each === 'string') return each.toWellFormed();
    return typeof each === 'bigint' ? String(each) : each;
  });
}
