import type { Embedding } from '../../parts/embed-code.ts';

/** What the builder's form holds, by field name. An empty or absent value keeps the widget's default. */
export type Design = Record<string, string | undefined>;

export const defaultAccent = '#4f52d9';
export const labelNames = ['Approve', 'Decline', 'Send', 'New chat', 'History', 'Open chat'];

/** Black or white, whichever has more contrast with a "#rrggbb" color, by WCAG's formula. */
function textOn(color: string): string {
  const weights = [0.2126, 0.7152, 0.0722];
  const luminance = weights.reduce((sum, weight, index) => {
    const channel = Number.parseInt(color.slice(1 + index * 2, 3 + index * 2), 16) / 255;
    return sum + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4);
  }, 0);
  return luminance > 0.179 ? '#000000' : '#ffffff';
}

export function themeOf({ scheme, accent, radius }: Design): Record<string, string> {
  return {
    ...(scheme && { 'color-scheme': scheme }),
    ...(accent &&
      accent !== defaultAccent && { '--mcpstack-accent': accent, '--mcpstack-accent-text': textOn(accent) }),
    ...(radius && { '--mcpstack-radius': radius }),
  };
}

export function lookOf(design: Design): Omit<Embedding, 'hasAppAuth'> {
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
