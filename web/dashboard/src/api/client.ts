import createClient from 'openapi-fetch';
import type { paths } from '#api';

export class ApiError extends Error {
  /** Zero when the server did not answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The server refuses a write by cookie without it, since another site's form cannot send it. */
export const headers = { 'X-MCPStack-Request': '1' };

/** For the pages that need no session. */
export const publicClient = createClient<paths>({ headers });

/** Leads to the sign-in page once the session has ended. */
export const client = createClient<paths>({ headers });
client.use({
  onResponse({ response }) {
    if (response.status !== 401) return;
    location.replace(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
  },
});

interface Answer<Data> {
  data?: Data;
  error?: { error?: { message: string } };
  response: Response;
}

/** Gives the data of a success, and throws an ApiError otherwise. */
export async function unwrap<Data>(request: Promise<Answer<Data>>): Promise<Data> {
  const { data, error, response } = await request.catch(() => {
    throw new ApiError(0, 'The server did not answer. Check your connection and try again.');
  });
  if (response.ok) return data as Data;
  throw new ApiError(response.status, error?.error?.message ?? `The server answered ${response.status}.`);
}
