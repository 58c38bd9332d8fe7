import createClient, { type Middleware } from 'openapi-fetch';
import type { paths } from '#api';
import { organizationHeaders } from './organization.ts';

export class ApiError extends Error {
  /** The status is 0 when the server did not answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The server accepts a write by cookie only with this header, which another site's form cannot send. */
export const headers = { 'X-MCPStack-Request': '1' };

/** This client is for the pages that need no session. */
export const publicClient = createClient<paths>({ headers });

const signInWhenExpired: Middleware = {
  onResponse({ response }) {
    if (response.status !== 401) return;
    location.replace(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
  },
};

const nameOrganization: Middleware = {
  onRequest({ request }) {
    for (const [name, value] of Object.entries(organizationHeaders())) request.headers.set(name, value);
  },
};

/**
 * This client is for requests that must work even after the user has been removed from the organization on screen.
 */
export const sessionClient = createClient<paths>({ headers });
sessionClient.use(signInWhenExpired);

/** Reads and writes in the organization on screen. */
export const client = createClient<paths>({ headers });
client.use(signInWhenExpired, nameOrganization);

interface Answer<Data> {
  data?: Data;
  error?: { error?: { message: string } };
  response: Response;
}

/** Words a response that is not the server's own, such as a proxy's error page. */
function describeStatus(status: number): string {
  if (status === 413) return 'This is too large for a proxy in front of the server (HTTP 413).';
  if (status < 500) return `The request was refused (HTTP ${status}).`;
  return `The server did not answer (HTTP ${status}). If you were making a change, check whether it was made.`;
}

/** Returns the data of a success, and throws an ApiError otherwise. */
export async function unwrap<Data>(request: Promise<Answer<Data>>): Promise<Data> {
  const { data, error, response } = await request.catch(() => {
    throw new ApiError(0, 'The server did not answer. Check your connection and try again.');
  });
  if (response.ok) return data as Data;
  throw new ApiError(response.status, error?.error?.message ?? describeStatus(response.status));
}
