import createRuntime, { type Runtime } from '../../../build/wasm/dist/mcpstack.mjs';

export type { Runtime, Session } from '../../../build/wasm/dist/mcpstack.mjs';

let loading: Promise<Runtime> | undefined;

/** The page's one instance of the WASM module. After a failed download, the next call tries again. */
export function loadRuntime(): Promise<Runtime> {
  loading ??= createRuntime().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
