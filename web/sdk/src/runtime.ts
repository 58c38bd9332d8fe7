import createRuntime, { type Runtime } from '../../../build/wasm/dist/mcpstack.mjs';

export type { Runtime, Session } from '../../../build/wasm/dist/mcpstack.mjs';

let loading: Promise<Runtime> | undefined;

/**
 * The one instance of the WASM module. After a failed download, the next call tries again. Node cannot fetch a
 * file, so there the first call must give the module's bytes.
 */
export function loadRuntime(wasmBinary?: Uint8Array): Promise<Runtime> {
  loading ??= createRuntime({ wasmBinary }).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
