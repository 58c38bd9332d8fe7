// Calls the helpdesk's own backend, which knows the user by a cookie.
import { useCallback, useEffect, useState } from 'react';

export const statuses = ['open', 'pending', 'solved'] as const;
export const priorities = ['low', 'normal', 'high'] as const;

export interface Ticket {
  id: string;
  subject: string;
  status: (typeof statuses)[number];
  priority: (typeof priorities)[number];
  requester?: string;
  description?: string;
  notes: { body: string }[];
}

export interface Account {
  id: string;
  role: string;
  tenantId: string;
  tenant: string;
}

export interface Session {
  account: Account;
  accounts: Account[];
  chat: { serviceUrl: string; agentId: string; embedKey: string };
}

export async function request<Answer>(path: string, body?: object): Promise<Answer> {
  const post = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`/app${path}`, body && post);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error.message);
  return answer;
}

/** Reads a path, and again at each `reload`. */
export function useBackend<Answer>(path: string) {
  const [state, setState] = useState<{ data?: Answer; error?: string }>({});
  const reload = useCallback(() => {
    request<Answer>(path).then(
      (data) => setState({ data }),
      (error: Error) => setState((before) => ({ ...before, error: error.message })),
    );
  }, [path]);
  useEffect(reload, [reload]);
  return { ...state, reload };
}
