import { readFile } from 'node:fs/promises';
import createDashboardRuntime from '../../build/wasm/dist/dashboard.mjs';
import createRuntime from '../../build/wasm/dist/mcpstack.mjs';

export const bytesOf = (name) => readFile(new URL(`../../build/wasm/dist/${name}.wasm`, import.meta.url));
export const runtime = await createRuntime({ wasmBinary: await bytesOf('mcpstack') });
export const dashboardRuntime = await createDashboardRuntime({ wasmBinary: await bytesOf('dashboard') });

export function frames(events) {
  return new TextEncoder().encode(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''));
}

export const text = (delta, messageId = 'answer') => ({ type: 'TEXT_MESSAGE_CHUNK', messageId, delta });
export const call = (toolCallName, args) => ({
  type: 'TOOL_CALL_CHUNK',
  toolCallId: toolCallName,
  toolCallName,
  delta: JSON.stringify(args),
});
export const finished = { type: 'RUN_FINISHED' };
