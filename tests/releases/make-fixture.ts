// Run at each release: node tests/releases/make-fixture.ts VERSION
// It fills a new installation through the API, and keeps its backup. Never make an old one again.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { mcpstack } from '../support/command.ts';
import { Conversation } from '../support/conversation.ts';
import { install } from '../support/installation.ts';
import { temporaryFolder } from '../support/server.ts';
import { appClaims, operatorThread, sharedSecret } from './contents.ts';

const { server, founder, join: addMember, createServer } = await install();
const viewer = await addMember('viewer@example.test', 'viewer');
await founder.post('/api-keys', { name: 'CI', role: 'developer' });

const { id: serverId } = await createServer('Notes');
const { id: gatewayId } = await founder.post('/gateways', { name: 'Main' });
await founder.put(`/servers/${serverId}/gateway`, { gatewayId });
await founder.put(`/servers/${serverId}/credential`, { credential: { kind: 'bearer', value: 'fixture' } });
await founder.put(`/resource-grants/${serverId}/${viewer.id}`, {});
await (await server.mcp(founder.token, serverId)).call('listNotes');

const tools = [{ serverId, toolName: 'listNotes', access: 'read' }];
const agent = await founder.post('/agents', { name: 'Helper', tools, monthlyBudgetUsd: 5 });
await founder.put(`/agents/${agent.id}/app-auth`, {
  issuer: appClaims.iss,
  audience: appClaims.aud,
  sharedSecret,
});

const conversation = new Conversation(server.url, founder.token, { threadId: operatorThread });
const { interrupts } = await conversation.say('Rename the Notes server to Größere Notizen');
await conversation.decide(interrupts, { approved: true });

const visitor = new Conversation(server.url, '', { agentId: 'agt_support', tools: [] });
visitor.client.headers = { origin: server.url };
await visitor.say('How do I make a backup?');

await server.kill('SIGTERM');
const backup = join(temporaryFolder(), 'backup');
await mcpstack(['backup', backup, '--data', server.data]);
writeFileSync(join(import.meta.dirname, `${process.argv[2]}.backup.gz`), gzipSync(readFileSync(backup)), {
  flag: 'wx',
});
process.exit();
