ALTER TABLE agents ADD COLUMN maxSteps INTEGER NOT NULL DEFAULT 10;

-- Those of inputTokens that the provider read from its cache.
ALTER TABLE modelUsage ADD COLUMN cachedTokens INTEGER NOT NULL DEFAULT 0;

ALTER TABLE messages ADD COLUMN context TEXT;
ALTER TABLE messages ADD COLUMN attachments TEXT NOT NULL DEFAULT '[]';

-- A generated column cannot be changed, and cannot be dropped while a trigger names it.
DROP TRIGGER anonymousMessageAdded;
DROP TRIGGER anonymousMessageDeleted;
ALTER TABLE messages DROP COLUMN bytes;
ALTER TABLE messages ADD COLUMN bytes INTEGER AS (150 + length(CAST(
  threadId || threadId || id || calls || ifnull(providerState, '') || content || ifnull(context, '') ||
  ifnull(nullif(attachments, '[]'), '') AS BLOB)));

CREATE TRIGGER anonymousMessageAdded AFTER INSERT ON messages BEGIN
  UPDATE threads SET anonymousBytes = anonymousBytes + new.bytes WHERE id = new.threadId AND ownerId = '';
END;
CREATE TRIGGER anonymousMessageChanged AFTER UPDATE ON messages BEGIN
  UPDATE threads SET anonymousBytes = anonymousBytes + new.bytes - old.bytes WHERE id = new.threadId AND ownerId = '';
END;
CREATE TRIGGER anonymousMessageDeleted AFTER DELETE ON messages BEGIN
  UPDATE threads SET anonymousBytes = anonymousBytes - old.bytes WHERE id = old.threadId AND ownerId = '';
END;

CREATE TABLE models (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  address TEXT,
  sealedKey TEXT,
  settings TEXT NOT NULL,
  version INTEGER NOT NULL
) STRICT;

-- Disabled tools that a refresh took away or made unsupported, so that they come back disabled.
CREATE TABLE formerTools (
  serverId TEXT NOT NULL REFERENCES servers ON DELETE CASCADE,
  name TEXT NOT NULL,
  readOnly INTEGER NOT NULL,
  method TEXT,
  path TEXT,
  description TEXT NOT NULL
) STRICT;
CREATE INDEX formerToolsByServer ON formerTools (serverId);

-- Until now only createdBy named a key's maker: by email, or as "API key NAME".
ALTER TABLE apiKeys ADD COLUMN userId TEXT;
WITH RECURSIVE makers (keyId, organizationId, name, createdAt, userId) AS (
  SELECT made.id, made.organizationId, made.name, made.createdAt, users.id
  FROM apiKeys made JOIN users ON users.email = made.createdBy
  UNION
  SELECT made.id, made.organizationId, made.name, made.createdAt, makers.userId
  FROM apiKeys made JOIN makers ON made.organizationId = makers.organizationId
    AND made.createdBy = 'API key ' || makers.name AND made.createdAt >= makers.createdAt)
UPDATE apiKeys SET userId = (SELECT min(userId) FROM makers WHERE keyId = apiKeys.id);

ALTER TABLE agentServers ADD COLUMN trusted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE approvals ADD COLUMN readOnly INTEGER NOT NULL DEFAULT 0;

-- A stored call has only its server's name. If that no longer leads to one origin, the result is from an
-- "unknown" one, which differs from every other.
ALTER TABLE messages ADD COLUMN upstreamOrigin TEXT;
WITH addresses AS (
  SELECT agentId, name, coalesce(upstreamUrl, specBaseUrl) AS url
  FROM agentServers JOIN servers ON servers.id = serverId
), origins AS (
  SELECT agentId, name, substr(url, 1, instr(substr(url, 9), '/') + 7) AS origin FROM addresses
), made AS (
  SELECT threadId, agentId, item.value ->> 'id' AS callId, callServers ->> item.key AS serverName
  FROM threads JOIN messages ON threadId = threads.id, json_each(calls) item
  WHERE agentId NOT IN ('agt_operator', 'agt_support')
), sources AS (
  SELECT threadId, callId, CASE count(DISTINCT origin) WHEN 1 THEN min(origin) ELSE 'unknown' END AS origin
  FROM made LEFT JOIN origins ON origins.agentId = made.agentId AND origins.name = serverName
  WHERE serverName NOT IN ('', '(none)', 'MCP Stack Docs')
  GROUP BY threadId, callId
)
UPDATE messages SET upstreamOrigin = sources.origin FROM sources
WHERE messages.threadId = sources.threadId AND messages.callId = sources.callId
  AND coalesce(decision, 'approved') = 'approved';

-- A deleted agent's row stays until its threads have been deleted, a few at a time.
ALTER TABLE agents ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX deletedAgents ON agents (id) WHERE deleted = 1;

-- What anonymous visitors store past their limit is kept for a day.
ALTER TABLE threads ADD COLUMN isTemporary INTEGER NOT NULL DEFAULT 0;
CREATE INDEX temporaryThreads ON threads (updatedAt, anonymousBytes) WHERE isTemporary = 1;
ALTER TABLE requestLogs ADD COLUMN isTemporary INTEGER NOT NULL DEFAULT 0;
CREATE INDEX temporaryRequestLogs ON requestLogs (at) WHERE isTemporary = 1;

-- An erasure is made in many writes. Its row lasts until the last of them, so that a crash cannot cut it short.
CREATE TABLE erasures (
  alias TEXT PRIMARY KEY,
  organizationId TEXT NOT NULL,
  name TEXT NOT NULL,
  agentId TEXT
) STRICT;

ALTER TABLE messages ADD COLUMN hidden TEXT;
ALTER TABLE messages ADD COLUMN runError TEXT;

ALTER TABLE requestLogs ADD COLUMN fault INTEGER;

ALTER TABLE auditEvents ADD COLUMN targetName TEXT;
CREATE INDEX auditEventsByTarget ON auditEvents (targetId);
-- What is gone is named by the entry of its deletion.
UPDATE auditEvents SET targetName = coalesce(
  (SELECT name FROM servers WHERE id = auditEvents.targetId),
  (SELECT name FROM agents WHERE id = auditEvents.targetId),
  (SELECT name FROM gateways WHERE id = auditEvents.targetId),
  (SELECT name FROM organizations WHERE id = auditEvents.targetId),
  (SELECT email FROM users WHERE id = auditEvents.targetId),
  (SELECT name FROM apiKeys WHERE id = auditEvents.targetId),
  (SELECT changes -> 0 ->> 'before' FROM auditEvents AS deletion WHERE deletion.targetId = auditEvents.targetId
   AND operation IN ('deleteServer', 'deleteAgent', 'deleteGateway', 'deleteApiKey') AND via = 'rest'),
  CASE WHEN operation = 'revokeInvitation' THEN replace(summary, 'Withdraw the invitation of ', '') END);
