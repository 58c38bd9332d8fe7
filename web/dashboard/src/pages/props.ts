import type { Routes } from '@mcpstack/sdk';
import type { Agent, Identity, Server } from '../api/queries.ts';

export type ResolvedPage = NonNullable<ReturnType<Routes['resolve']>>;

export interface PageProps {
  page: ResolvedPage;
  me: Identity;
}

export interface AgentTabProps extends PageProps {
  agent: Agent;
}

export interface ServerTabProps extends PageProps {
  server: Server;
}
