// Clients that reach the server as outside programs do: over REST, and through the official MCP client.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

const authorization = (token?: string) => (token ? { authorization: `Bearer ${token}` } : {});

/** A REST client whose paths are relative to /api/v1. */
export class Rest {
  readonly url: string;
  readonly token?: string;

  constructor(url: string, token?: string) {
    this.url = url;
    this.token = token;
  }

  /** Returns the response whatever its status, with the body parsed if it is JSON. */
  async send(method: string, path: string, body?: unknown, headers = {}) {
    const contentType = body === undefined ? {} : { 'content-type': 'application/json' };
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { ...contentType, ...authorization(this.token), ...headers },
      body: JSON.stringify(body),
    });
    const isJson = response.headers.get('content-type')?.startsWith('application/json');
    return {
      status: response.status,
      headers: response.headers,
      body: await (isJson ? response.json() : response.text()),
    };
  }

  /** Returns the body of a success, and throws "code: message" for a failure. */
  async call(method: string, path: string, body?: unknown) {
    const answer = await this.send(method, path, body);
    if (answer.status < 400) return answer.body;
    const { code = answer.status, message = answer.body } = answer.body.error ?? {};
    throw new Error(`${code}: ${message}`);
  }

  get(path: string) {
    return this.call('GET', path);
  }

  post(path: string, body: unknown = {}) {
    return this.call('POST', path, body);
  }

  put(path: string, body: unknown) {
    return this.call('PUT', path, body);
  }

  patch(path: string, body: unknown) {
    return this.call('PATCH', path, body);
  }

  delete(path: string) {
    return this.call('DELETE', path);
  }
}

export async function connectMcp(mcpUrl: string, token?: string) {
  const client = new Client({ name: 'mcpstack-tests', version: '1.0.0' });
  const requestInit = { headers: authorization(token) };
  await client.connect(new StreamableHTTPClientTransport(new URL(mcpUrl), { requestInit }));
  return {
    client,

    /** Returns the structured result, or else the text. Throws the text of a failure. */
    async call(name: string, args = {}) {
      const { isError, content, structuredContent } = await client.callTool({ name, arguments: args });
      const text = content.map((part) => part.text ?? '').join('');
      if (isError) throw new Error(text);
      return structuredContent ?? text;
    },

    /** Lists all tools, following the cursor through every page. */
    async tools() {
      let page = await client.listTools();
      const all = [...page.tools];
      while (page.nextCursor) {
        page = await client.listTools({ cursor: page.nextCursor });
        all.push(...page.tools);
      }
      return all;
    },
  };
}
