// Starts a new installation with its first owner, and an API of two operations for it to host.
import { allowing, printedSetupLink, redeemLink } from './hosting.ts';
import { type Rest, startServer } from './server.ts';
import { specOf, startUpstream } from './upstream.ts';

export const founderEmail = 'founder@example.test';

export async function install() {
  const api = await startUpstream();
  const openApiSpec = JSON.stringify(specOf({ 'listNotes GET /notes': {}, 'addNote POST /notes': {} }, api.url));
  const server = await startServer({ flags: allowing(api.host) });
  const setupLink = await printedSetupLink(server);
  const redeem = (url: string, details = {}) => redeemLink(server, url, details);

  const founder = await redeem(setupLink, { email: founderEmail, organizationName: 'First' });
  const { organizationId } = await founder.get('/permissions');

  async function join(email: string, role: string, organization = organizationId) {
    const { url } = await founder.post('/invitations', { email, role, organizationId: organization });
    const rest = await redeem(url);
    return Object.assign(rest, { email, id: (await rest.get('/me')).id });
  }

  const createServer = (name: string, rest: Rest = founder) => rest.post('/servers', { name, openApiSpec });

  return { server, setupLink, founder, organizationId, openApiSpec, api, redeem, join, createServer };
}
