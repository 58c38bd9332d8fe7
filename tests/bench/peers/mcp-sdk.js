// The official MCP server in its fastest form: one session, JSON responses, and a tool that only echoes.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';

const server = new McpServer({ name: 'peer', version: '1.0.0' });
server.registerTool(
  'mcpstackGetGateway',
  { inputSchema: z.object({ gatewayId: z.string() }) },
  ({ gatewayId }) => {
    const gateway = { id: gatewayId };
    return { content: [{ type: 'text', text: JSON.stringify(gateway) }], structuredContent: gateway };
  },
);
const transport = new NodeStreamableHTTPServerTransport({
  sessionIdGenerator: randomUUID,
  enableJsonResponse: true,
});
await server.connect(transport);

createServer(async (request, response) => {
  await transport.handleRequest(request, response, await json(request));
}).listen(Number(process.env.PORT), '127.0.0.1');
