// Turns the fields of the model dialog into the arguments of an operation.
import type { ModelChanges } from '../../api/commands.ts';
import type { FormValues } from '../../ui/form.tsx';

const optionalSettings = [
  'address',
  'price',
  'contextTokens',
  'maxOutputTokens',
  'timeoutSeconds',
  'request',
] as const;

function readPrice(values: FormValues): ModelChanges['price'] {
  const [input, output, cacheRead, cacheWrite] = ['input', 'output', 'cacheRead', 'cacheWrite'].map((name) =>
    values.number(`price.${name}`),
  );
  if (input !== undefined && output !== undefined) return { input, output, cacheRead, cacheWrite };
  if ((input ?? output ?? cacheRead ?? cacheWrite) === undefined) return undefined;
  throw new Error('A price needs both its input and its output figure.');
}

function readRequest(values: FormValues): ModelChanges['request'] {
  const text = values.optional('request');
  try {
    return text && JSON.parse(text);
  } catch {
    throw new Error('The request members must be a JSON object, such as {"temperature": 0}.');
  }
}

export const readName = (values: FormValues): string => `${values.text('provider')}:${values.text('model')}`;

export function readSettings(values: FormValues): ModelChanges {
  return {
    address: values.optional('address'),
    apiKey: values.optional('apiKey'),
    price: readPrice(values),
    contextTokens: values.number('contextTokens'),
    maxOutputTokens: values.number('maxOutputTokens'),
    timeoutSeconds: values.number('timeoutSeconds'),
    request: readRequest(values),
  };
}

/** An emptied field clears its setting. The key's field starts empty, so the key has a box for that. */
export function readChanges(values: FormValues): ModelChanges {
  const settings = readSettings(values);
  const clear: ModelChanges['clear'] = optionalSettings.filter((name) => settings[name] === undefined);
  if (!settings.apiKey && values.checked('dropKey').length > 0) clear.push('apiKey');
  return { ...settings, clear: clear.length > 0 ? clear : undefined };
}
