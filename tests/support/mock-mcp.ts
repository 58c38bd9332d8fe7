// A mock MCP server that uses the `initialize` handshake, keeps sessions and lists one tool on each page.
import { randomUUID } from 'node:crypto';
import { type Responder, sendJson } from './upstream.ts';

export function mockMcp() {
  const sessions = new Set<string>();
  const calls: { name: string; session: string }[] = [];
  const tools = ['whoAmI', 'refuse', 'erase'].map((name) => ({
    name,
    inputSchema: { type: 'object' },
    annotations: name === 'erase' ? undefined : { readOnlyHint: true },
  }));

  const respond: Responder = ({ headers, body }, response) => {
    const { id, method, params } = JSON.parse(body.toString());
    const answer = (result: object, extra = {}) => sendJson(response, { jsonrpc: '2.0', id, result }, 200, extra);
    const session = String(headers['mcp-session-id'] ?? '');

    if (method === 'initialize') {
      const opened = randomUUID();
      sessions.add(opened);
      const serverInfo = { name: 'mock', version: '1' };
      const result = { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo };
      return answer(result, { 'mcp-session-id': opened });
    }
    if (!sessions.has(session)) return response.writeHead(session ? 404 : 400).end();
    if (id === undefined) return response.writeHead(202).end();
    if (method === 'tools/list') {
      const index = Number(params.cursor ?? 0);
      const nextCursor = index + 1 < tools.length ? String(index + 1) : undefined;
      const description = `Listed for ${headers.authorization}`;
      return answer({ tools: [{ ...tools[index], description }], nextCursor });
    }
    calls.push({ name: params.name, session });
    if (params.name === 'refuse') {
      return answer({ isError: true, content: [{ type: 'text', text: params.arguments.reason }] });
    }
    return answer({ content: [], structuredContent: { session, authorization: headers.authorization } });
  };

  return { sessions, calls, tools, respond };
}
