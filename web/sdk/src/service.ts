import type { Answer } from './protocol.ts';
import type { ChatOptions } from './types.ts';

interface Request {
  method?: 'GET' | 'POST';
  body?: object;
  signal?: AbortSignal;
  /** Takes a successful response piece by piece, in place of `Answer.body`. */
  onBytes?(bytes: Uint8Array): void;
}

/** Never rejects: a request that fails has status 0, and a stream that breaks simply ends. */
export async function callService(options: ChatOptions, path: string, request: Request = {}): Promise<Answer> {
  const { method, body, signal, onBytes } = request;
  const headers: Record<string, string> = {
    accept: onBytes ? 'text/event-stream' : 'application/json',
    'x-mcpstack-request': '1',
  };
  if (body) headers['content-type'] = 'application/json';
  if (options.apiKey) headers.authorization = `Bearer ${options.apiKey}`;

  try {
    const response = await fetch((options.serviceUrl ?? '').replace(/\/$/, '') + path, {
      method,
      headers,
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
