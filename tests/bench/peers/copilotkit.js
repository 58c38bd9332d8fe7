// CopilotKit's runtime with its built-in agent. It checks nobody, and keeps threads in memory.
import { createServer } from 'node:http';
import { createOpenAI } from '@ai-sdk/openai';
import { BuiltInAgent, CopilotRuntime } from '@copilotkit/runtime/v2';
import { createCopilotNodeListener } from '@copilotkit/runtime/v2/node';

const { MODEL_URL, PROMPT, PORT } = process.env;
const model = createOpenAI({ baseURL: MODEL_URL, apiKey: 'none' }).chat('mock');
const runtime = new CopilotRuntime({ agents: { default: new BuiltInAgent({ model, prompt: PROMPT }) } });

createServer(createCopilotNodeListener({ runtime, basePath: '/api/copilotkit' })).listen(
  Number(PORT),
  '127.0.0.1',
);
