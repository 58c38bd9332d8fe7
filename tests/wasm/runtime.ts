import { readFile } from 'node:fs/promises';
import createRuntime from '../../build/wasm/dist/mcpstack.mjs';

const wasmBinary = await readFile(new URL('../../build/wasm/dist/mcpstack.wasm', import.meta.url));
export const runtime = await createRuntime({ wasmBinary });

export function frames(events) {
  return new TextEncoder().encode(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
}
