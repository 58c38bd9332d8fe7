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
