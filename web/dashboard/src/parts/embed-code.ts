// Code that puts an agent into a page. Each value is escaped for the language that it lands in.

export interface Embedding {
  /** Options that the element also takes as attributes. */
  attributes: Partial<
    Record<'agentId' | 'apiKey' | 'serviceUrl' | 'mode' | 'heading' | 'welcomeMessage' | 'placeholder', string>
  >;
  suggestions?: string[];
  labels?: Record<string, string>;
  /** CSS properties by name. */
  style?: Record<string, string>;
  hasAppAuth: boolean;
}

const authNotes = [
  "// Point this at your endpoint that gives the signed-in user's JWT.",
  '// Set appSessionKey too, so that signing out clears the chat.',
];
const authMembers = [
  "  mode: 'app-token',",
  '  getToken: async () => {',
  "    const response = await fetch('/agent-token');",
  '    if (response.status === 401) return null; // Signed out.',
  "    if (!response.ok) throw new Error('/agent-token answered ' + response.status);",
  '    return response.text();',
  '  },',
];

const htmlEntities: Record<string, string> = { '&': '&amp;', '"': '&quot;', '<': '&lt;', '>': '&gt;' };
const attributeText = (text: string): string =>
  text.replace(/[&"<>]/g, (character) => htmlEntities[character] ?? '');

/** With "<" escaped, no text can end the script element around it. */
const literal = (value: unknown): string => JSON.stringify(value).replaceAll('<', '\\u003c');

/** JSX strings have no escapes but entities, and fold line breaks. */
const jsxValue = (text: string): string => (/[&"<\\\n]/.test(text) ? `{${literal(text)}}` : `"${text}"`);

const kebabCase = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const camelCase = (name: string): string => name.replace(/-(\w)/g, (_match, letter) => letter.toUpperCase());
const indented = (lines: string[], depth: number): string[] => lines.map((line) => '  '.repeat(depth) + line);

function present<Value>(record: Record<string, Value | undefined>): [string, Value][] {
  return Object.entries(record).filter((entry): entry is [string, Value] => Boolean(entry[1]));
}

export function scriptTagCode({ attributes, suggestions, labels, style = {}, hasAppAuth }: Embedding): string {
  const css = present(style).map(([name, value]) => `${name}: ${value}`);
  const written = present({ ...attributes, style: css.join('; ') }).map(
    ([name, value]) => `${kebabCase(name)}="${attributeText(value)}"`,
  );
  const statements = present({ suggestions, labels }).map(([name, value]) => `chat.${name} = ${literal(value)};`);
  if (hasAppAuth) statements.push(...authNotes, 'chat.auth = {', ...authMembers, '};');

  const lines = [
    `<script src="${attributeText(attributes.serviceUrl ?? '')}/sdk/mcpstack.js" defer></script>`,
    '<mcpstack-chat',
    ...indented(written, 1),
    '></mcpstack-chat>',
  ];
  if (statements.length > 0) {
    const lookup = `const chat = document.querySelector('[agent-id="${attributes.agentId}"]');`;
    lines.push('<script type="module">', ...indented([lookup, ...statements], 1), '</script>');
  }
  return lines.join('\n');
}

export function reactCode({ attributes, suggestions, labels, style = {}, hasAppAuth }: Embedding): string {
  const props = [
    ...present(attributes).map(([name, value]) => `${name}=${jsxValue(value)}`),
    ...present({ suggestions, labels }).map(([name, value]) => `${name}={${literal(value)}}`),
  ];
  if (hasAppAuth) props.push(...authNotes, 'auth={{', ...authMembers, '}}');

  // TypeScript accepts custom properties from a variable, provided that it has a standard one too.
  const declared = present(style).length > 0 ? { 'color-scheme': 'inherit', ...style } : {};
  const css = present<string>(declared).map(
    ([name, value]) => `${name.startsWith('--') ? literal(name) : camelCase(name)}: ${literal(value)},`,
  );
  if (css.length > 0) props.push('style={style}');
  return [
    "import { McpStackChat } from '@mcpstack/sdk/react';",
    '',
    ...(css.length > 0 ? ['const style = {', ...indented(css, 1), '};', ''] : []),
    'export function Assistant() {',
    '  return (',
    '    <McpStackChat',
    ...indented(props, 3),
    '    />',
    '  );',
    '}',
  ].join('\n');
}
