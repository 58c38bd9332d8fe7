/** A server or a Gateway, as a client sees it. */
export interface Endpoint {
  id: string;
  name: string;
  mcpUrl: string;
  access: 'open' | 'oauth' | 'key';
}

export const clientNames = { claudeCode: 'Claude Code', cursor: 'Cursor', vsCode: 'VS Code' };
export type Client = keyof typeof clientNames;

/** Only letters, digits and hyphens, so that it is safe in a shell command. */
function entryName({ id, name }: Endpoint): string {
  return (
    name
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join('-') ?? id
  );
}

const shellQuoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** What a client needs to reach the endpoint, and where that goes. A key stays out of a project's shared files. */
export function clientConfig(client: Client, endpoint: Endpoint): { place: string; text: string } {
  const name = entryName(endpoint);
  const url = endpoint.mcpUrl;
  const headers = endpoint.access === 'key' ? { Authorization: 'Bearer YOUR_API_KEY' } : undefined;
  switch (client) {
    case 'claudeCode': {
      const header = headers ? ` --header ${shellQuoted(`Authorization: ${headers.Authorization}`)}` : '';
      const signIn = endpoint.access === 'oauth' ? ', then sign in with /mcp in Claude Code' : '';
      return {
        place: `Run this in a terminal${signIn}.`,
        text: `claude mcp add --transport http ${name} ${shellQuoted(url)}${header}`,
      };
    }
    case 'cursor':
      return {
        place: 'Add this to ~/.cursor/mcp.json.',
        text: JSON.stringify({ mcpServers: { [name]: { url, headers } } }, null, 2),
      };
    case 'vsCode':
      return {
        place: 'Run “MCP: Open User Configuration”, and add this.',
        text: JSON.stringify({ servers: { [name]: { type: 'http', url, headers } } }, null, 2),
      };
  }
}
