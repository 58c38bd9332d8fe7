// Tests that the plan of a change to a server says which tools its agents lose.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { notesOperations, startEmbedding } from '../support/embedding.ts';
import { specOf } from '../support/upstream.ts';

const { server, owner, api, provider, hostNotes, newAgent } = await startEmbedding();
after(() => server.kill());
const { id: serverId } = await hostNotes();
await newAgent(serverId, { getStatus: 'open', listNotes: 'read', addNote: 'write' });

async function warningsOf(operation, more = {}) {
  const { notes } = await owner.post('/plans', { operation, arguments: { serverId, ...more } });
  return notes.filter((note) => note.startsWith('The agent')).map((note) => note.split('. ')[0]);
}

test('by a refresh', async () => {
  const refresh = (operations) =>
    warningsOf('mcpstackRefreshMcpServerOpenApi', { openApiSpec: JSON.stringify(specOf(operations, api.url)) });
  assert.deepEqual(await refresh({ ...notesOperations, 'getStatus GET /status': { summary: 'Reworded' } }), []);
  assert.deepEqual(await refresh({ 'listNotes GET /v2/notes': {}, 'addNote PUT /notes': {} }), [
    'The agent Notes helper loses getStatus.',
    'The agent Notes helper loses its confirmed reads of listNotes',
    'The agent Notes helper can no longer call addNote.',
  ]);
});

test('by a new path in the address, and not by a new host', async () => {
  assert.deepEqual(await warningsOf('mcpstackUpdateMcpServer', { baseUrl: provider.url }), []);
  assert.deepEqual(await warningsOf('mcpstackUpdateMcpServer', { baseUrl: `${api.url}/admin` }), [
    'The agent Notes helper loses its confirmed reads of getStatus, listNotes',
  ]);
});

test('by deleting the server', async () => {
  assert.deepEqual(await warningsOf('deleteServer'), ["The agent Notes helper loses this server's tools."]);
});
