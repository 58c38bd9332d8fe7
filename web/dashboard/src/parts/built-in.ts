import type { Agent, Identity, ServerSummary } from '../api/queries.ts';

export const operatorId = 'agt_operator';
export const docsServerId = 'srv_docs';

/** It takes an editor of the server. Of the built-in ones, only the public docs server can be given. */
export const canGiveToAgent = (server: ServerSummary): boolean => server.canEdit || server.id === docsServerId;

/** Everyone reads their own chats with the operator, and those who build read the support widget's. */
export function canReadConversations(agent: Agent, me: Identity): boolean {
  return agent.builtIn ? agent.id === operatorId || me.permissions.manageAgents : agent.canReadConversations;
}
