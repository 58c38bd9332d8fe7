// The rules that OpenAI's two protocols share.
import { demand, demandToolNames, mediaPart, type Part, type Prompt, type Refusal } from './protocol.ts';

export const errorBody = ({ message, code }: Refusal) => ({
  error: { message, type: 'invalid_request_error', param: null, code },
});

export const blockOf = (value: unknown) =>
  JSON.stringify(value, (key, member) => (key === 'prompt_cache_breakpoint' ? undefined : member));

export function demandTools(tools: Prompt['tools']) {
  demand(tools.length <= 128, 'There are more than 128 tools.');
  demandToolNames(tools, 64);
  for (const { name, parameters } of tools) {
    demand(!parameters || parameters.type === 'object', `The schema of ${name} must have the type "object".`);
  }
}

export function dataUrlPart(role: Part['role'], type: 'image' | 'document', url = '') {
  const match = url.match(/^data:([^;,]+);base64,(.*)$/s);
  demand(match, `The ${type} is not a base64 data URL.`);
  return mediaPart(role, type, match[1], match[2]);
}
