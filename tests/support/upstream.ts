// APIs on loopback that record what reaches them, and specs that describe them.
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listen } from './loopback.ts';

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

    /** Serves a JSON value at a path, and returns its URL. */
    publish(path: string, value: unknown) {
      routes[path] = (_, response) => sendJson(response, value);
      return listener.url + path;
    },
  };
}

/** Builds an OpenAPI document from operations that are keyed like "listPets GET /pets". */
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
