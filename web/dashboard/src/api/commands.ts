import type { paths } from '#api';
import { revalidate } from './cache.ts';
import { client, publicClient, unwrap } from './client.ts';

type BodyOf<Operation extends { requestBody?: { content: { 'application/json': unknown } } }> = NonNullable<
  Operation['requestBody']
>['content']['application/json'];

export type NewServer = BodyOf<paths['/api/v1/servers']['post']>;
export type ServerChanges = BodyOf<paths['/api/v1/servers/{serverId}']['patch']>;
export type Credential = NonNullable<NewServer['credential']>;
type Refresh = BodyOf<paths['/api/v1/servers/{serverId}/refresh']['post']>;

const ofServer = (serverId: string) => ({ params: { path: { serverId } } });

/** Settles once the screen is up to date. A failure reloads too: a failed refresh is itself recorded. */
const write: typeof unwrap = (request) => unwrap(request).finally(revalidate);

export const commands = {
  signIn: (body: BodyOf<paths['/api/v1/sessions']['post']>) =>
    unwrap(publicClient.POST('/api/v1/sessions', { body })),
  signOut: () => unwrap(client.DELETE('/api/v1/sessions/current')),
  redeemLink: (body: BodyOf<paths['/api/v1/links/redeem']['post']>) =>
    unwrap(publicClient.POST('/api/v1/links/redeem', { body })),

  createServer: (body: NewServer) => write(client.POST('/api/v1/servers', { body })),
  updateServer: (id: string, body: ServerChanges) =>
    write(client.PATCH('/api/v1/servers/{serverId}', { ...ofServer(id), body })),
  // Its page would only reload into "not found", so the caller leaves first.
  deleteServer: (id: string) => unwrap(client.DELETE('/api/v1/servers/{serverId}', ofServer(id))),
  planRefresh: (serverId: string, refresh: Refresh) =>
    unwrap(
      client.POST('/api/v1/plans', {
        body: { operation: 'mcpstackRefreshMcpServerOpenApi', arguments: { serverId, ...refresh } },
      }),
    ),
  refreshServer: (id: string, body: Refresh) =>
    write(client.POST('/api/v1/servers/{serverId}/refresh', { ...ofServer(id), body })),
  setToolsEnabled: (id: string, toolNames: string[], enabled: boolean) =>
    write(client.PATCH('/api/v1/servers/{serverId}/tools', { ...ofServer(id), body: { toolNames, enabled } })),
  setCredential: (id: string, credential: Credential) =>
    write(client.PUT('/api/v1/servers/{serverId}/credential', { ...ofServer(id), body: { credential } })),
  removeCredential: (id: string) => write(client.DELETE('/api/v1/servers/{serverId}/credential', ofServer(id))),
  runHostingChecks: (id: string) => unwrap(client.POST('/api/v1/servers/{serverId}/hosting-checks', ofServer(id))),
  runSmokeTest: (id: string) => unwrap(client.POST('/api/v1/servers/{serverId}/smoke-test', ofServer(id))),

  attachGateway: (id: string, gatewayId: string) =>
    write(client.PUT('/api/v1/servers/{serverId}/gateway', { ...ofServer(id), body: { gatewayId } })),
  detachGateway: (id: string) => write(client.DELETE('/api/v1/servers/{serverId}/gateway', ofServer(id))),
  createGateway: (body: BodyOf<paths['/api/v1/gateways']['post']>) =>
    write(client.POST('/api/v1/gateways', { body })),
  revokeGrant: (gatewayId: string, grantId: string) =>
    write(
      client.DELETE('/api/v1/gateways/{gatewayId}/grants/{grantId}', { params: { path: { gatewayId, grantId } } }),
    ),
};

export type Plan = Awaited<ReturnType<typeof commands.planRefresh>>;
