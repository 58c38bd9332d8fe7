// A new installation with its first owner, and an API of two operations for it to host.
import { listen, type Rest, startServer } from '../support/server.ts';

export const password = 'correct horse battery';
export const founderEmail = 'founder@example.test';
export const linkToken = (url: string) => url.trim().split('#')[1];

export async function install() {
  /** The headers of each request that the API has had. */
  const received = [];
  const api = await listen((request, response) => {
    received.push(request.headers);
    response.writeHead(200, { 'content-type': 'application/json' }).end('{}');
  });
  const responses = { 200: { description: 'Done' } };
  const openApiSpec = JSON.stringify({
    openapi: '3.0.3',
    info: { title: 'Notes', version: '1' },
    servers: [{ url: api.url }],
    paths: {
      '/notes': { get: { operationId: 'listNotes', responses }, post: { operationId: 'addNote', responses } },
    },
  });

  const server = await startServer({ flags: ['--allow-upstream', api.host] });
  const setupLink = await server.printed(/http\S+\/welcome#\S+(?=\n)/);

  /** Uses a one-time link, and gives a client with the session that it starts. */
  async function redeem(url: string, details = {}) {
    const { token } = await server.rest().post('/links/redeem', { token: linkToken(url), password, ...details });
    return server.rest(token);
  }

  const founder = await redeem(setupLink, { email: founderEmail, organizationName: 'First' });
  const { organizationId } = await founder.get('/permissions');

  async function join(email: string, role: string, organization = organizationId) {
    const { url } = await founder.post('/invitations', { email, role, organizationId: organization });
    const rest = await redeem(url);
    return Object.assign(rest, { email, id: (await rest.get('/me')).id });
  }

  const createServer = (name: string, rest: Rest = founder) => rest.post('/servers', { name, openApiSpec });

  return { server, setupLink, founder, organizationId, openApiSpec, received, redeem, join, createServer };
}
