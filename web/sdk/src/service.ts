import type { Answer } from './protocol.ts';
import type { CoreOptions } from './types.ts';

export interface ServiceRequest {
  method?: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  body?: object;
  signal?: AbortSignal;
  /** Takes a successful response piece by piece, in place of `Answer.body`. */
  onBytes?(bytes: Uint8Array): void;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A failure of the host's own code, in the form that the server gives its own. */
export function refusal(status: number, error: unknown): Answer {
  return { status, body: JSON.stringify({ error: { message: messageOf(error) } }) };
}

export function serviceAddress({ url, serviceUrl = '' }: CoreOptions, path: string): string {
  return url ?? serviceUrl.replace(/\/+$/, '') + path;
}

async function attempt(
  options: CoreOptions,
  path: string,
  request: ServiceRequest,
  refresh: boolean,
): Promise<Answer> {
  const { method, body, signal, onBytes } = request;
  const headers: Record<string, string> = { accept: onBytes ? 'text/event-stream' : 'application/json' };
  if (body) headers['content-type'] = 'application/json';
  if (options.apiKey) headers.authorization = `Bearer ${options.apiKey}`;
  // The server accepts its cookie only with this header, which another site's form cannot set.
  else if (!options.url) headers['x-mcpstack-request'] = '1';
  try {
    const token = await options.auth?.getToken({ refresh });
    if (token) headers['x-mcpstack-app-token'] = token;
  } catch (error) {
    return refusal(401, error);
  }

  try {
    const response = await fetch(serviceAddress(options, path), {
      method,
      headers: { ...headers, ...options.headers },
      signal,
      body: body && JSON.stringify(body),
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

/** Never rejects: a request that fails has status 0, and a stream that breaks simply ends. */
export async function callService(
  options: CoreOptions,
  path: string,
  request: ServiceRequest = {},
): Promise<Answer> {
  const answer = await attempt(options, path, request, false);
  return answer.status === 401 && options.auth ? attempt(options, path, request, true) : answer;
}

/** Gives the answer's JSON, or throws the server's reason. */
export async function readService<Body>(
  options: CoreOptions,
  path: string,
  request?: ServiceRequest,
): Promise<Body> {
  const { status, body = '' } = await callService(options, path, request);
  const json = body.startsWith('{') ? JSON.parse(body) : undefined;
  if (status >= 200 && status < 300) return json;
  throw new Error(json?.error?.message ?? 'The server could not be reached.');
}
