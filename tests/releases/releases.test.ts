// Tests that this version opens the data of every earlier release without loss.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { SignJWT } from 'jose';
import { mcpstack } from '../support/command.ts';
import { Conversation, eventsOf } from '../support/conversation.ts';
import { password } from '../support/hosting.ts';
import { founderEmail } from '../support/installation.ts';
import { startServer, temporaryFolder } from '../support/server.ts';
import { models, startVendorMock } from '../support/vendors/mock.ts';
import { appClaims, operatorThread, sharedSecret } from './contents.ts';

const fixtures = readdirSync(import.meta.dirname).filter((name) => name.endsWith('.backup.gz'));
assert(fixtures.length > 0);

/**
 * Returns the columns and rows of each table, or of the tables in `like`. Tokens are left out, since a reset link
 * adds one.
 */
function rowsOf(folder, like?) {
  using database = new DatabaseSync(join(folder, 'mcpstack.db'));
  const tables = database
    .prepare("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'tokens'")
    .all();
  return (like ?? tables).map(({ name, columns = ['*'] }) => {
    const query = database.prepare(`SELECT ${columns} FROM ${name}`);
    return { name, columns: query.columns().map((column) => column.name), rows: query.all() };
  });
}

for (const fixture of fixtures) {
  test(fixture, async (t) => {
    const [backup, data] = [join(temporaryFolder(), 'backup'), temporaryFolder()];
    writeFileSync(backup, gunzipSync(readFileSync(join(import.meta.dirname, fixture))));
    assert.equal((await mcpstack(['restore', backup, '--data', data])).status, 0);
    const before = rowsOf(data);

    // This migrates the database. A server would also delete whatever has aged out since the release.
    assert.equal((await mcpstack(['reset-password', founderEmail, '--data', data])).status, 0);
    assert.deepEqual(rowsOf(data, before), before);

    const mock = await startVendorMock();
    const { flags, env } = mock.options(models.anthropic);
    const server = await startServer({ data, flags: ['--keep-logs', '0', ...flags], env });
    t.after(() => server.kill());
    const owner = await server.signIn(founderEmail, password);
    const [notes] = (await owner.get('/servers')).items;
    assert.deepEqual([notes.name, notes.gatewayName], ['Größere Notizen', 'Main']);
    assert.equal((await owner.get(`/servers/${notes.id}/logs`)).items[0].tool, 'listNotes');
    for (const { targetName, summary } of (await owner.get('/audit-events')).items) assert(targetName, summary);

    const conversation = new Conversation(server.url, owner.token, { threadId: operatorThread });
    const { messages } = (await eventsOf(await conversation.attach()))[1];
    const { toolCallId } = messages.find(({ metadata }) => metadata?.receipt);
    await owner.post(`/agents/agt_operator/threads/${operatorThread}/undo`, { toolCallId });
    assert.equal((await owner.get(`/servers/${notes.id}`)).name, 'Notes');

    // The thread continues with a current model, which must be sent all of its history.
    mock.play([['mcpstackListMcpServers']], 'It is called Notes again.');
    assert.match((await conversation.say('And now?')).text, /called Notes again/);
    assert(JSON.stringify(mock.exchanges.at(-1).body).includes(toolCallId));

    // The shared secret can be decrypted only with the data folder's key.
    const agent = await owner.get(`/agents/${(await owner.get('/agents')).items[0].id}`);
    const token = new SignJWT(appClaims).setProtectedHeader({ alg: 'HS256' }).setExpirationTime('1m');
    const headers = { origin: server.url, 'x-mcpstack-app-token': await token.sign(Buffer.from(sharedSecret)) };
    const info = await server.rest(agent.embedKey).send('GET', `/agents/${agent.id}/info`, undefined, headers);
    assert.deepEqual([info.status, info.body.history], [200, true]);
  });
}
