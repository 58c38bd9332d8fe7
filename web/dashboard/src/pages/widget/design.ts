import { type Embedding, textColorOn } from '@mcpstack/sdk/dashboard';

/**
 * A design is what the builder's form holds, by field name. An empty or absent value keeps the widget's default.
 */
export type Design = Record<string, string | undefined>;

export const defaultAccent = '#4f52d9';
export const labelNames = ['Approve', 'Decline', 'Send', 'New chat', 'History', 'Open chat'];

export function themeOf({ scheme, accent, radius }: Design): Record<string, string> {
  return {
    ...(scheme && { 'color-scheme': scheme }),
    ...(accent &&
      accent !== defaultAccent && { '--mcpstack-accent': accent, '--mcpstack-accent-text': textColorOn(accent) }),
    ...(radius && { '--mcpstack-radius': radius }),
  };
}

export function lookOf(design: Design): Omit<Embedding, 'format' | 'hasAppAuth'> {
  const { mode, heading, welcomeMessage, placeholder } = design;
  const suggestions =
    design.suggestions
      ?.split('\n')
      .map((line) => line.trim())
      .filter(Boolean) ?? [];
  const labels = labelNames.flatMap((name) => (design[name] ? [[name, design[name]]] : []));
  return {
    attributes: { mode, heading, welcomeMessage, placeholder },
    suggestions: suggestions.length > 0 ? suggestions : undefined,
    labels: labels.length > 0 ? Object.fromEntries(labels) : undefined,
    style: { ...themeOf(design), ...(mode === 'inline' && { height: '560px' }) },
  };
}
