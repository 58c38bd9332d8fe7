import type { PageLoaded } from '#records';
import type { CoreOptions } from './types.ts';

/** Status 0 means that no response came. */
export type HttpResponse = Pick<PageLoaded, 'status' | 'body'>;

export interface ServiceRequest {
  method?: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** The body is JSON, either as a value or as text. */
  body?: object | string;
  signal?: AbortSignal;
  /** Takes a successful response piece by piece, in place of `HttpResponse.body`. */
  onBytes?(bytes: Uint8Array): void;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Presents a failure of the host's own code as an error response of the server. */
export function errorResponse(status: number, error: unknown): HttpResponse {
  return { status, body: JSON.stringify({ error: { message: messageOf(error) } }) };
}

export function serviceAddress({ url, serviceUrl = '' }: CoreOptions, path: string): string {
  return url ?? serviceUrl.replace(/\/+$/, '') + path;
}

/** Throws if the host gives a name or value that HTTP does not allow. */
function headersFor(options: CoreOptions, { body, onBytes }: ServiceRequest, token?: string | null): Headers {
  const headers = new Headers({ accept: onBytes ? 'text/event-stream' : 'application/json' });
  if (body) headers.set('content-type', 'application/json');
  if (options.apiKey) headers.set('authorization', `Bearer ${options.apiKey}`);
  // The server accepts its cookie only with this header, which another site's form cannot set.
  else if (!options.url) headers.set('x-mcpstack-request', '1');
  if (token) headers.set('x-mcpstack-app-token', token);
  for (const [name, value] of Object.entries(options.headers ?? {})) headers.set(name, value);
  return headers;
}

async function attempt(
  options: CoreOptions,
  path: string,
  request: ServiceRequest,
  refresh: boolean,
): Promise<HttpResponse> {
  const { method, body, signal, onBytes } = request;
  let headers: Headers;
  try {
    headers = headersFor(options, request, await options.auth?.getToken({ refresh }));
  } catch (error) {
    return errorResponse(401, error);
  }

  try {
    const response = await fetch(serviceAddress(options, path), {
      method,
      headers,
      signal,
      body: typeof body === 'object' ? JSON.stringify(body) : body,
      credentials: options.apiKey ? 'omit' : 'same-origin',
      cache: 'no-store',
    });
    if (!response.ok || !onBytes) return { status: response.status, body: await response.text() };
    await response.body?.pipeTo(new WritableStream({ write: onBytes })).catch(() => {});
    return { status: 200 };
  } catch {
    return { status: 0 };
  }
}

/** Sends a request, and never rejects: a request that fails has status 0, and a stream that breaks simply ends. */
export async function callService(
  options: CoreOptions,
  path: string,
  request: ServiceRequest = {},
): Promise<HttpResponse> {
  const answer = await attempt(options, path, request, false);
  return answer.status === 401 && options.auth ? attempt(options, path, request, true) : answer;
}

/** Returns the response's JSON, or throws the server's reason. */
export async function readService<Body>(
  options: CoreOptions,
  path: string,
  request?: ServiceRequest,
): Promise<Body> {
  const { status, body = '' } = await callService(options, path, request);
  const json = body.startsWith('{') ? JSON.parse(body) : undefined;
  if (status >= 200 && status < 300) return json;
  const fallback = status ? `The server answered with status ${status}.` : 'The server could not be reached.';
  throw new Error(json?.error?.message ?? fallback);
}
