// Starts a real server and signs its owner in.
import { type Server, type ServerOptions, startServer } from './server.ts';

export const allowing = (...hosts: string[]) => hosts.flatMap((host) => ['--allow-upstream', host]);
export const namesOf = (items: { name: string }[]) => items.map(({ name }) => name);
export const linkToken = (url: string) => url.trim().split('#')[1];
export const ownerEmail = 'owner@hosting.test';
export const password = 'correct horse battery';

/** Redeems a one-time link, and returns a client with the session that it starts. */
export async function redeemLink(server: Server, url: string, details = {}) {
  const { token } = await server.rest().post('/links/redeem', { token: linkToken(url), password, ...details });
  return server.rest(token);
}

export const printedSetupLink = (server: Server) => server.printed(/http\S+\/welcome#\S+(?=\n)/);

/** Starts `mcpstack serve`, allowed to reach `hosts`, and signs its owner in. Kill `server` in an `after` hook. */
export const startHost = (...hosts: string[]) => startHostWith({ flags: allowing(...hosts) });

export async function startHostWith(options: ServerOptions) {
  const server = await startServer(options);
  const redeem = (url: string, details = {}) => redeemLink(server, url, { name: 'Tester', ...details });
  const owner = await redeem(await printedSetupLink(server), { email: ownerEmail, organizationName: 'Hosting' });

  return {
    server,
    owner,

    async addMember(email: string, role: string) {
      return redeem((await owner.post('/invitations', { email, role })).url);
    },

    /** Creates a server, and connects the owner to it. `spec` is pasted as JSON. */
    async create({ spec, enable, ...rest }: { spec?: object; enable?: string[] }) {
      const { id } = await owner.post('/servers', { name: 'Test', openApiSpec: JSON.stringify(spec), ...rest });
      const path = `/servers/${id}`;
      if (enable) await owner.patch(`${path}/tools`, { toolNames: enable, enabled: true });
      return { id, path, ...(await server.mcp(owner.token, id)) };
    },
  };
}
