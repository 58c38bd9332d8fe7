import type { Filters } from '../router.ts';
import type { Query } from './cache.ts';
import { client, publicClient, unwrap } from './client.ts';

export interface Paging {
  limit: number;
  cursor?: string;
}

type Range = Pick<Filters, 'range'>;

/** Makes a read cacheable, under its name and arguments. */
function cached<Arguments extends unknown[], Data>(
  name: string,
  request: (...args: Arguments) => Parameters<typeof unwrap<Data>>[0],
): (...args: Arguments) => Query<Data> {
  return (...args) => ({ key: JSON.stringify([name, args]), load: () => unwrap(request(...args)) });
}

export const queries = {
  instance: cached('instance', () => publicClient.GET('/api/v1/instance')),
  link: cached('link', (token: string) => publicClient.POST('/api/v1/links/inspect', { body: { token } })),
  me: cached('me', () => client.GET('/api/v1/me')),
  stats: cached('stats', () => client.GET('/api/v1/dashboard/stats')),
  analytics: cached('analytics', (query: Range) =>
    client.GET('/api/v1/dashboard/analytics', { params: { query } }),
  ),

  servers: cached('servers', (query: Paging & { search?: string }) =>
    client.GET('/api/v1/servers', { params: { query } }),
  ),
  server: cached('server', (serverId: string) =>
    client.GET('/api/v1/servers/{serverId}', { params: { path: { serverId } } }),
  ),
  serverAnalytics: cached('serverAnalytics', (serverId: string, query: Range) =>
    client.GET('/api/v1/servers/{serverId}/analytics', { params: { path: { serverId }, query } }),
  ),
  serverLogs: cached('serverLogs', (serverId: string, query: Paging & Filters) =>
    client.GET('/api/v1/servers/{serverId}/logs', { params: { path: { serverId }, query } }),
  ),
  deployment: cached('deployment', (serverId: string) =>
    client.GET('/api/v1/servers/{serverId}/deployment', { params: { path: { serverId } } }),
  ),
  deployments: cached('deployments', (serverId: string, query: Paging) =>
    client.GET('/api/v1/servers/{serverId}/deployment/operations', { params: { path: { serverId }, query } }),
  ),
  deploymentLogs: cached('deploymentLogs', (serverId: string, query: Paging & { deploymentId?: number }) =>
    client.GET('/api/v1/servers/{serverId}/deployment/logs', { params: { path: { serverId }, query } }),
  ),

  agents: cached('agents', (query: Paging) => client.GET('/api/v1/agents', { params: { query } })),

  gateways: cached('gateways', (query: Paging) => client.GET('/api/v1/gateways', { params: { query } })),
  gateway: cached('gateway', (gatewayId: string) =>
    client.GET('/api/v1/gateways/{gatewayId}', { params: { path: { gatewayId } } }),
  ),
  linkedServers: cached('linkedServers', (gatewayId: string, query: Paging) =>
    client.GET('/api/v1/gateways/{gatewayId}/servers', { params: { path: { gatewayId }, query } }),
  ),
  grants: cached('grants', (gatewayId: string, query: Paging) =>
    client.GET('/api/v1/gateways/{gatewayId}/grants', { params: { path: { gatewayId }, query } }),
  ),
  gatewayLogs: cached('gatewayLogs', (gatewayId: string, query: Paging & Omit<Filters, 'tool'>) =>
    client.GET('/api/v1/gateways/{gatewayId}/logs', { params: { path: { gatewayId }, query } }),
  ),
};

type DataOf<Name extends keyof typeof queries> = Awaited<ReturnType<ReturnType<(typeof queries)[Name]>['load']>>;

export type Instance = DataOf<'instance'>;
export type LinkDetails = DataOf<'link'>;
export type Identity = DataOf<'me'>;
export type Stats = DataOf<'stats'>;
export type Analytics = DataOf<'analytics'>;
export type ServerSummary = DataOf<'servers'>['items'][number];
export type Server = DataOf<'server'>;
export type Tool = Server['tools'][number];
export type ServerAnalytics = DataOf<'serverAnalytics'>;
export type RequestLog = DataOf<'serverLogs'>['items'][number];
export type Deployment = DataOf<'deployments'>['items'][number];
export type Agent = DataOf<'agents'>['items'][number];
export type Gateway = DataOf<'gateway'>;
export type Grant = DataOf<'grants'>['items'][number];
