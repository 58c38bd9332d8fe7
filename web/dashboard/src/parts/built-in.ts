import type { ServerSummary } from '../api/queries.ts';

export const operatorId = 'agt_operator';

export const canGiveToAgent = (server: ServerSummary): boolean => server.canEdit || server.isPublic;
