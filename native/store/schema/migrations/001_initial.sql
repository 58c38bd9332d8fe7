-- Columns are named as the fields of the records in native/store. Times are milliseconds since 1970, UTC,
-- and money is in millionths of a US dollar. A built-in server or agent has no organization.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE organizations (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  plan TEXT NOT NULL,
  maxServers INTEGER,
  maxAgents INTEGER,
  maxGateways INTEGER,
  monthlyToolCalls INTEGER,
  monthlyCreditMicros INTEGER,
  createdAt INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE users (
  id TEXT PRIMARY KEY,
  email TEXT NOT NULL UNIQUE COLLATE NOCASE,
  name TEXT NOT NULL,
  passwordHash TEXT NOT NULL,
  createdAt INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE apiKeys (
  id TEXT PRIMARY KEY,
  organizationId TEXT NOT NULL REFERENCES organizations ON DELETE CASCADE,
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  hint TEXT NOT NULL,
  createdBy TEXT NOT NULL,
  createdAt INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX apiKeysByOrganization ON apiKeys (organizationId);

CREATE TABLE tokens (
  digest TEXT PRIMARY KEY,
  purpose TEXT NOT NULL,
  subject TEXT NOT NULL,
  details TEXT NOT NULL,
  expiresAt INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX tokensBySubject ON tokens (subject);
CREATE INDEX tokensByExpiry ON tokens (expiresAt);

CREATE TABLE relationships (
  subject TEXT NOT NULL,
  relation TEXT NOT NULL,
  objectType TEXT NOT NULL,
  objectId TEXT NOT NULL,
  organizationId TEXT REFERENCES organizations ON DELETE CASCADE,
  createdAt INTEGER NOT NULL,
  PRIMARY KEY (subject, objectType, objectId)
) STRICT, WITHOUT ROWID;
CREATE INDEX relationshipsByOrganization ON relationships (organizationId);

CREATE TABLE gateways (
  id TEXT PRIMARY KEY,
  organizationId TEXT NOT NULL REFERENCES organizations ON DELETE CASCADE,
  name TEXT NOT NULL,
  description TEXT NOT NULL,
  createdAt INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX gatewaysByOrganization ON gateways (organizationId);

CREATE TABLE oauthClients (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  redirectUris TEXT NOT NULL,
  createdAt INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE grants (
  id TEXT PRIMARY KEY,
  gatewayId TEXT NOT NULL REFERENCES gateways ON DELETE CASCADE,
  userId TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
  clientId TEXT NOT NULL,
  clientName TEXT NOT NULL,
  resourceId TEXT NOT NULL,
  createdAt INTEGER NOT NULL,
  renewedAt INTEGER NOT NULL,
  revokedAt INTEGER
) STRICT, WITHOUT ROWID;
CREATE INDEX grantsByGateway ON grants (gatewayId, createdAt);
CREATE INDEX grantsByUser ON grants (userId);

CREATE TABLE servers (
  id TEXT PRIMARY KEY,
  organizationId TEXT REFERENCES organizations ON DELETE CASCADE,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  description TEXT NOT NULL,
  toolPrefix TEXT NOT NULL DEFAULT '',
  specUrl TEXT,
  specFormat TEXT,
  specBaseUrl TEXT,
  upstreamUrl TEXT,
  timeoutMs INTEGER NOT NULL,
  credential TEXT,
  gatewayId TEXT REFERENCES gateways ON DELETE SET NULL,
  revision INTEGER NOT NULL,
  version INTEGER NOT NULL,
  createdAt INTEGER NOT NULL,
  updatedAt INTEGER NOT NULL
) STRICT;
CREATE INDEX serversByOrganization ON servers (organizationId);
CREATE INDEX serversByGateway ON servers (gatewayId);

-- The long columns come last, so that reading the others does not page them in.
CREATE TABLE serverTools (
  serverId TEXT NOT NULL REFERENCES servers ON DELETE CASCADE,
  name TEXT NOT NULL,
  enabled INTEGER NOT NULL,
  readOnly INTEGER NOT NULL,
  destructive INTEGER NOT NULL,
  method TEXT,
  path TEXT,
  unsupported TEXT,
  description TEXT NOT NULL,
  binding TEXT NOT NULL,
  inputSchema TEXT NOT NULL,
  UNIQUE (serverId, name)
) STRICT;

CREATE TABLE deployments (
  id INTEGER PRIMARY KEY,
  serverId TEXT NOT NULL REFERENCES servers ON DELETE CASCADE,
  kind TEXT NOT NULL,
  status TEXT NOT NULL,
  revision INTEGER,
  summary TEXT NOT NULL,
  actor TEXT NOT NULL,
  at INTEGER NOT NULL,
  durationMs REAL NOT NULL
) STRICT;
CREATE INDEX deploymentsByServer ON deployments (serverId);

CREATE TABLE deploymentLogs (
  id INTEGER PRIMARY KEY,
  serverId TEXT NOT NULL,
  deploymentId INTEGER NOT NULL REFERENCES deployments ON DELETE CASCADE,
  at INTEGER NOT NULL,
  level TEXT NOT NULL,
  message TEXT NOT NULL
) STRICT;
CREATE INDEX deploymentLogsByServer ON deploymentLogs (serverId);
CREATE INDEX deploymentLogsByDeployment ON deploymentLogs (deploymentId);

-- A log outlives its server, Gateway and agent.
CREATE TABLE requestLogs (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  requestId TEXT NOT NULL,
  organizationId TEXT NOT NULL,
  serverId TEXT NOT NULL,
  serverName TEXT NOT NULL,
  gatewayId TEXT,
  agentId TEXT,
  revision INTEGER NOT NULL,
  tool TEXT NOT NULL,
  caller TEXT NOT NULL,
  via TEXT NOT NULL,
  status TEXT NOT NULL,
  statusCode INTEGER,
  durationMs REAL NOT NULL,
  stage TEXT,
  error TEXT
) STRICT;
CREATE INDEX requestLogsByServer ON requestLogs (organizationId, serverId, at);
CREATE INDEX requestErrorsByServer ON requestLogs (organizationId, serverId, at) WHERE status = 'error';
CREATE INDEX requestLogsByGateway ON requestLogs (gatewayId, at) WHERE gatewayId IS NOT NULL;
CREATE INDEX requestErrorsByGateway ON requestLogs (gatewayId, at) WHERE gatewayId IS NOT NULL AND status = 'error';
CREATE INDEX requestLogsByTool ON requestLogs (organizationId, serverId, tool, at);
CREATE INDEX requestErrorsByTool ON requestLogs (organizationId, serverId, tool, at) WHERE status = 'error';
CREATE INDEX requestLogsByGatewayTool ON requestLogs (gatewayId, organizationId, tool, at) WHERE gatewayId IS NOT NULL;
CREATE INDEX requestErrorsByGatewayTool ON requestLogs (gatewayId, organizationId, tool, at)
  WHERE gatewayId IS NOT NULL AND status = 'error';
CREATE INDEX agentRequestsByCaller ON requestLogs (organizationId, caller) WHERE via = 'agent';

-- Each request is counted once for every bucket width and dimension.
CREATE TABLE trafficRollups (
  organizationId TEXT NOT NULL,
  width INTEGER NOT NULL,
  dimension TEXT NOT NULL,
  serverId TEXT NOT NULL,
  start INTEGER NOT NULL,
  name TEXT NOT NULL,
  requests INTEGER NOT NULL,
  errors INTEGER NOT NULL,
  faults INTEGER NOT NULL,
  latencies TEXT NOT NULL,
  PRIMARY KEY (organizationId, width, dimension, serverId, start, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE monthlyToolCalls (
  organizationId TEXT NOT NULL,
  month INTEGER NOT NULL,
  calls INTEGER NOT NULL,
  PRIMARY KEY (organizationId, month)
) STRICT, WITHOUT ROWID;

CREATE TABLE agents (
  id TEXT PRIMARY KEY,
  organizationId TEXT REFERENCES organizations ON DELETE CASCADE,
  name TEXT NOT NULL,
  description TEXT NOT NULL,
  prompt TEXT NOT NULL,
  monthlyBudgetMicros INTEGER,
  userBudgetMicros INTEGER,
  anonymousBudgetMicros INTEGER,
  model TEXT,
  embedKey TEXT NOT NULL DEFAULT '',
  allowedOrigins TEXT NOT NULL DEFAULT '[]',
  appAuth TEXT,
  version INTEGER NOT NULL,
  createdAt INTEGER NOT NULL,
  updatedAt INTEGER NOT NULL
) STRICT;
CREATE INDEX agentsByOrganization ON agents (organizationId);

CREATE TABLE agentServers (
  agentId TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
  serverId TEXT NOT NULL REFERENCES servers ON DELETE CASCADE,
  PRIMARY KEY (agentId, serverId)
) STRICT, WITHOUT ROWID;
CREATE INDEX agentServersByServer ON agentServers (serverId);

CREATE TABLE agentTools (
  agentId TEXT NOT NULL,
  serverId TEXT NOT NULL,
  toolName TEXT NOT NULL,
  access TEXT NOT NULL,
  UNIQUE (agentId, serverId, toolName),
  FOREIGN KEY (agentId, serverId) REFERENCES agentServers ON DELETE CASCADE
) STRICT;

-- The credit ledger: one row for each call to a language model. It outlives a deleted agent.
-- While a call is in progress its row has an estimate, and holds the rest of what the call could cost.
CREATE TABLE modelUsage (
  id INTEGER PRIMARY KEY,
  organizationId TEXT NOT NULL,
  at INTEGER NOT NULL,
  agentId TEXT NOT NULL,
  user TEXT NOT NULL,
  inputTokens INTEGER NOT NULL,
  outputTokens INTEGER NOT NULL,
  costMicros INTEGER,
  userId TEXT NOT NULL,
  heldMicros INTEGER,
  heldUntil INTEGER
) STRICT;
CREATE INDEX modelUsageByTime ON modelUsage (organizationId, at);
CREATE INDEX modelUsageByAgent ON modelUsage (organizationId, agentId, at);
CREATE INDEX modelUsageByVisitor ON modelUsage (organizationId, user) WHERE userId GLOB 'vis_*';
CREATE INDEX modelUsageHeld ON modelUsage (heldUntil) WHERE heldUntil IS NOT NULL;

-- The ledger's totals. A budget is an organization's id, an agent's id, or AGENT/USER.
CREATE TABLE budgetUse (
  budget TEXT NOT NULL,
  month INTEGER NOT NULL,
  micros INTEGER NOT NULL,
  PRIMARY KEY (budget, month)
) STRICT, WITHOUT ROWID;

CREATE TABLE threads (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  organizationId TEXT NOT NULL,
  agentId TEXT NOT NULL REFERENCES agents ON DELETE CASCADE,
  ownerId TEXT NOT NULL,
  ownerName TEXT NOT NULL,
  title TEXT NOT NULL,
  lastRun TEXT NOT NULL,
  lastError TEXT,
  reviewReason TEXT,
  createdAt INTEGER NOT NULL,
  updatedAt INTEGER NOT NULL,
  anonymousBytes INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX threadsByAgent ON threads (agentId, organizationId, updatedAt);
CREATE INDEX threadsByOwner ON threads (ownerId, agentId, updatedAt) WHERE ownerId != '';
CREATE INDEX threadsByOwnerName ON threads (organizationId, ownerName);

CREATE TABLE messages (
  sequence INTEGER PRIMARY KEY AUTOINCREMENT,
  threadId TEXT NOT NULL REFERENCES threads (id) ON DELETE CASCADE,
  id TEXT NOT NULL,
  role TEXT NOT NULL,
  callId TEXT,
  failed INTEGER NOT NULL,
  createdAt INTEGER NOT NULL,
  model TEXT,
  inputTokens INTEGER,
  outputTokens INTEGER,
  costMicros INTEGER,
  rating TEXT,
  callServers TEXT NOT NULL,
  durationMs REAL,
  decision TEXT,
  plan TEXT,
  receipt TEXT,
  calls TEXT NOT NULL,
  providerState TEXT,
  content TEXT NOT NULL,
  -- About what the row takes, with its index entry.
  bytes INTEGER AS (150 + length(CAST(
    threadId || threadId || id || calls || ifnull(providerState, '') || content AS BLOB)))
) STRICT;
CREATE INDEX messagesByThread ON messages (threadId);

CREATE TABLE approvals (
  id TEXT PRIMARY KEY,
  threadId TEXT NOT NULL REFERENCES threads (id) ON DELETE CASCADE,
  callId TEXT NOT NULL,
  status TEXT NOT NULL,
  targetId TEXT NOT NULL,
  targetVersion INTEGER NOT NULL,
  contentDigest TEXT NOT NULL,
  expiresAt INTEGER NOT NULL,
  plan TEXT NOT NULL
) STRICT;
CREATE INDEX approvalsByThread ON approvals (threadId);

-- What each agent's anonymous visitors have stored. Triggers keep it, so that no way of deleting can miss it.
-- A thread has a total of its own, because it is gone by the time that its messages are deleted.
CREATE TABLE anonymousStorage (
  agentId TEXT PRIMARY KEY,
  threadBytes INTEGER NOT NULL DEFAULT 0,
  requestLogs INTEGER NOT NULL DEFAULT 0
) STRICT, WITHOUT ROWID;

CREATE TRIGGER anonymousThreadAdded AFTER INSERT ON threads WHEN new.ownerId = '' BEGIN
  UPDATE threads SET anonymousBytes = 1000 WHERE number = new.number;
END;
CREATE TRIGGER anonymousMessageAdded AFTER INSERT ON messages BEGIN
  UPDATE threads SET anonymousBytes = anonymousBytes + new.bytes WHERE id = new.threadId AND ownerId = '';
END;
CREATE TRIGGER anonymousMessageDeleted AFTER DELETE ON messages BEGIN
  UPDATE threads SET anonymousBytes = anonymousBytes - old.bytes WHERE id = old.threadId AND ownerId = '';
END;
CREATE TRIGGER anonymousThreadResized AFTER UPDATE OF anonymousBytes ON threads BEGIN
  INSERT INTO anonymousStorage (agentId, threadBytes) VALUES (new.agentId, new.anonymousBytes - old.anonymousBytes)
  ON CONFLICT DO UPDATE SET threadBytes = threadBytes + excluded.threadBytes;
END;
CREATE TRIGGER anonymousThreadDeleted AFTER DELETE ON threads WHEN old.ownerId = '' BEGIN
  UPDATE anonymousStorage SET threadBytes = threadBytes - old.anonymousBytes WHERE agentId = old.agentId;
END;
-- addRequestLogs counts the new ones, since a trigger would make every insert several times slower.
CREATE TRIGGER anonymousLogDeleted AFTER DELETE ON requestLogs WHEN old.caller = 'anonymous' BEGIN
  UPDATE anonymousStorage SET requestLogs = requestLogs - 1 WHERE agentId = old.agentId;
END;

CREATE TABLE auditEvents (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  organizationId TEXT NOT NULL,
  actor TEXT NOT NULL,
  via TEXT NOT NULL,
  operation TEXT NOT NULL,
  targetId TEXT NOT NULL,
  approvalId TEXT,
  restricted INTEGER NOT NULL,
  summary TEXT NOT NULL,
  changes TEXT NOT NULL
) STRICT;
CREATE INDEX auditEventsByTime ON auditEvents (organizationId, at);
CREATE INDEX agentWritesByActor ON auditEvents (organizationId, actor) WHERE via = 'agent';

INSERT INTO servers (id, kind, name, description, timeoutMs, revision, version, createdAt, updatedAt)
SELECT column1, 'built_in', column2, column3, 30000, 1, 1, unixepoch() * 1000, unixepoch() * 1000 FROM (VALUES
  ('srv_operations', 'MCP Stack Operations', 'Reads and changes this organization, with the permissions of whoever calls it.'),
  ('srv_docs', 'MCP Stack Docs', 'Searches and reads the product documentation. Open to everyone.'));

INSERT INTO agents (id, name, description, prompt, version, createdAt, updatedAt)
SELECT column1, column2, column3, '', 1, unixepoch() * 1000, unixepoch() * 1000 FROM (VALUES
  ('agt_operator', 'Dashboard Operator', 'Operates the dashboard as the signed-in user, and asks before every write.'),
  ('agt_support', 'Public Support', 'Answers from the public documentation.'));

INSERT INTO agentServers VALUES ('agt_operator', 'srv_operations'), ('agt_support', 'srv_docs');

INSERT INTO settings VALUES ('installationId', lower(hex(randomblob(16))));
