// Tests that migrations derive the data that 0.1.0 did not store from the data that it did.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { mcpstack } from '../support/command.ts';
import { founderEmail } from '../support/installation.ts';
import { temporaryFolder } from '../support/server.ts';

/** Adds rows to the release's database, migrates it, and returns the rows of a query. */
async function migrated(additions: string, query: string) {
  const [backup, data] = [join(temporaryFolder(), 'backup'), temporaryFolder()];
  writeFileSync(backup, gunzipSync(readFileSync(join(import.meta.dirname, '0.1.0.backup.gz'))));
  assert.equal((await mcpstack(['restore', backup, '--data', data])).status, 0);
  using database = new DatabaseSync(join(data, 'mcpstack.db'));
  database.exec(additions);
  database.close();
  assert.equal((await mcpstack(['reset-password', founderEmail, '--data', data])).status, 0);
  database.open();
  return database.prepare(query).all().map(Object.values);
}

test("a key's member, also through the key that made it", async () => {
  const makers = await migrated(
    `INSERT INTO apiKeys SELECT column1, organizationId, column1, role, hint, column2, createdAt + 1
     FROM apiKeys, (VALUES ('Child', 'API key CI'), ('Orphan', 'API key Deleted'))`,
    'SELECT apiKeys.name, email FROM apiKeys LEFT JOIN users ON users.id = userId ORDER BY 1',
  );
  assert.deepEqual(makers, [
    ['CI', founderEmail],
    ['Child', founderEmail],
    ['Orphan', null],
  ]);
});

test('the origin of each result in a conversation', async () => {
  const servers = { hosted: 'Größere Notizen', renamed: 'Old name', page: '', docs: 'MCP Stack Docs' };
  const calls = Object.keys(servers).map((id) => ({ id, name: 'tool', arguments: '{}' }));
  const message = (role, callId, more = "'[]', '[]'") =>
    `INSERT INTO messages (threadId, id, role, callId, failed, createdAt, content, calls, callServers)
     VALUES ('old', 'm', '${role}', nullif('${callId}', ''), 0, 0, '', ${more});`;
  const origins = await migrated(
    `UPDATE servers SET upstreamUrl = 'https://notes.example.test:8443/v1?key=1' WHERE kind = 'generated';
     INSERT INTO threads (id, organizationId, agentId, ownerId, ownerName, title, lastRun, createdAt, updatedAt)
     SELECT 'old', organizationId, id, 'vis_1', '', '', 'finished', 0, 0 FROM agents WHERE name = 'Helper';
     ${message('assistant', '', `'${JSON.stringify(calls)}', '${JSON.stringify(Object.values(servers))}'`)}
     ${calls.map(({ id }) => message('tool', id)).join('')}`,
    'SELECT callId, upstreamOrigin FROM messages WHERE upstreamOrigin IS NOT NULL ORDER BY sequence',
  );
  assert.deepEqual(origins, [
    ['hosted', 'https://notes.example.test:8443'],
    ['renamed', 'unknown'],
  ]);
});
