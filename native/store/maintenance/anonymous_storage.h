#pragma once

#include "native/store/engine/database.h"

// Anyone can be an anonymous visitor, from any number of addresses, so what they store has one limit for all.
// One agent's visitors may take half of it, so that a flood of them leaves room for those of the others. Past
// the limit they are still answered, but their new threads and request logs are temporary.
namespace mcpstack::store {

// 0 is no limit.
void setAnonymousLimit(Database& database, int mebibytes);

// About what their conversations and request logs take: those of one agent, or of all.
std::int64_t anonymousBytes(const Sql& sql, std::optional<std::string_view> agentId = std::nullopt);

// Call these two for each thread and request log of an anonymous visitor, once it is stored.
void noteAnonymousThread(Transaction& transaction, std::string_view agentId, std::string_view threadId);
void noteAnonymousRequestLog(Transaction& transaction, std::string_view agentId, std::int64_t logId);

// A thread from before the limit was reached is kept, so it cannot be allowed to grow without end. This
// fails for one once such threads have grown far past the limit. A new thread is never refused.
Result<> requireRoomToContinue(const Sql& sql, std::string_view threadId);

// What is temporary and older than this is due for deletion. It is a day ago, or later during a flood.
Instant temporaryCutoff(const Sql& sql, Instant now);

// An agent whose anonymous visitors are near their limit, or past it.
struct AnonymousStorageWarning {
  std::string agentId;
  std::string agentName;
  // Of the agent's own limit or that of all agents, whichever is fuller. It may be over 100.
  std::int64_t percentUsed = 0;
  JSON_FIELDS(agentId, agentName, percentUsed)
};

// From 80% on: for the agents whose conversations one organization holds, or for all agents.
std::vector<AnonymousStorageWarning> listAnonymousStorageWarnings(
    const Sql& sql, std::optional<std::string_view> organizationId = std::nullopt);

}  // namespace mcpstack::store
