// A real server with an owner, and upstreams on loopback that record what reaches them.
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listen, startServer } from '../support/server.ts';

export interface Received {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export type Responder = (request: Received, response: ServerResponse) => void;

export function sendJson(response: ServerResponse, value: unknown, status = 200, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(value));
}

/** Answers a path from `routes`, and any other with `{"ok": true}`. */
export async function startUpstream() {
  const received: Received[] = [];
  const routes: Record<string, Responder> = {};
  const listener = await listen(async (incoming, response) => {
    const { method = '', url = '', headers } = incoming;
    const request = { method, url, headers, body: await buffer(incoming).catch(() => undefined) };
    if (!request.body) return;
    received.push(request);
    const respond = routes[url.split('?')[0]];
    if (respond) respond(request, response);
    else sendJson(response, { ok: true });
  });
  return {
    ...listener,
    received,
    routes,

    /** Serves a JSON value at a path, and gives its URL. */
    publish(path: string, value: unknown) {
      routes[path] = (_, response) => sendJson(response, value);
      return listener.url + path;
    },
  };
}

/** An OpenAPI document from operations keyed like "listPets GET /pets". */
export function specOf(operations: Record<string, object>, serverUrl?: string) {
  const paths: Record<string, object> = {};
  for (const [key, operation] of Object.entries(operations)) {
    const [operationId, method, path] = key.split(' ');
    const responses = { 200: { description: 'Done' } };
    paths[path] = { ...paths[path], [method.toLowerCase()]: { operationId, responses, ...operation } };
  }
  const servers = serverUrl ? [{ url: serverUrl }] : undefined;
  return { openapi: '3.0.3', info: { title: 'Test API', version: '1' }, servers, paths };
}

export const allowing = (...hosts: string[]) => hosts.flatMap((host) => ['--allow-upstream', host]);
export const namesOf = (items: { name: string }[]) => items.map(({ name }) => name);
export const ownerEmail = 'owner@hosting.test';
const password = 'a long enough password';

/** `mcpstack serve`, allowed to reach `hosts`, with its owner signed in. Kill `server` in an `after` hook. */
export async function startHost(...hosts: string[]) {
  const server = await startServer({ flags: allowing(...hosts) });

  async function redeem(link: string, details = {}) {
    const token = link.match(/[\w-]+$/)?.[0];
    const session = await server.rest().post('/links/redeem', { token, password, name: 'Tester', ...details });
    return server.rest(session.token);
  }

  const printed = await server.printed(/(?<=within a day:\s+)http\S+\n/);
  const owner = await redeem(printed?.trim() ?? '', { email: ownerEmail, organizationName: 'Hosting' });

  return {
    server,
    owner,

    async addMember(email: string, role: string) {
      return redeem((await owner.post('/invitations', { email, role })).url);
    },

    /** Creates a server, and connects the owner to it. `spec` is pasted as JSON. */
    async create({ spec, enable, ...rest }: { spec?: object; enable?: string[] }) {
      const { id } = await owner.post('/servers', { name: 'Test', openApiSpec: JSON.stringify(spec), ...rest });
      const path = `/servers/${id}`;
      if (enable) await owner.patch(`${path}/tools`, { toolNames: enable, enabled: true });
      return { id, path, ...(await server.mcp(owner.token, id)) };
    },
  };
}
