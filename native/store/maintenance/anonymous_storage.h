#pragma once

#include "native/store/engine/database.h"

// Anyone can be an anonymous visitor, from any number of addresses, so what they store has one limit for all.
// One agent's visitors may take half of it, so that a flood of them leaves room for those of the others. Past
// the limit they are still answered, but their new threads and request logs are temporary.
namespace mcpstack::store {

// Stores the limit for all anonymous visitors together. 0 means unlimited.
void setAnonymousLimit(Database& database, int mebibytes);

// Estimates the bytes of anonymous visitors' conversations and request logs, for one agent or for all.
std::int64_t anonymousBytes(const Sql& sql, std::optional<std::string_view> agentId = std::nullopt);

// Call these after storing an anonymous visitor's thread or request log. Past the limit, they mark it
// temporary.
void noteAnonymousThread(Transaction& transaction, std::string_view agentId, std::string_view threadId);
void noteAnonymousRequestLog(Transaction& transaction, std::string_view agentId, std::int64_t logId);

// Fails for a permanent thread once such threads have grown far past the limit, since no sweep would shrink
// them. It never fails for a new or temporary thread.
Result<> requireRoomToContinue(const Sql& sql, std::string_view threadId);

// Returns the time before which temporary rows are due for deletion: a day ago, or later during a flood.
Instant temporaryCutoff(const Sql& sql, Instant now);

// An agent whose anonymous visitors are near their limit, or past it.
struct AnonymousStorageWarning {
  std::string agentId;
  std::string agentName;
  // How full the agent's own limit or the shared limit is, whichever is fuller. It may be over 100.
  std::int64_t percentUsed = 0;
  JSON_FIELDS(agentId, agentName, percentUsed)
};

// Lists the agents at 80% or more: those whose conversations one organization holds, or all of them.
std::vector<AnonymousStorageWarning> listAnonymousStorageWarnings(
    const Sql& sql, std::optional<std::string_view> organizationId = std::nullopt);

}  // namespace mcpstack::store
