#pragma once

#include <stop_token>

#include "native/store/engine/database.h"
#include "native/store/tables/agents.h"

// Erases what an organization has stored about one user of its embedded agents.
namespace mcpstack::store {

struct EndUser {
  std::string organizationId;
  // The name as conversations show it. It matches both with and without the suffix " (unverified)".
  std::string name;
  // If set, only what the user did with this agent is meant.
  std::optional<std::string> agentId;
};

// How many rows of each kind name an end user.
struct ErasureCounts {
  std::int64_t conversations = 0;
  std::int64_t modelCalls = 0;
  std::int64_t requestLogs = 0;
  std::int64_t auditEvents = 0;
  std::int64_t rollups = 0;
  JSON_FIELDS(conversations, modelCalls, requestLogs, auditEvents)

  friend bool operator==(const ErasureCounts&, const ErasureCounts&) = default;
};

// Logs and audit entries know a caller by name alone. Those under a name that a member, an API key or
// anonymous callers also go by are left alone, so that erasure cannot hide what a member did.
bool sharesNameWithMembers(const Sql& sql, const EndUser& user);
std::vector<Agent> listAgentsOfEndUser(const Sql& sql, const EndUser& user);
bool hasRunSince(const Sql& sql, const EndUser& user, Instant since);

ErasureCounts countRowsToErase(const Sql& sql, const EndUser& user);
// Records that the user is to be erased, which finishErasures() does.
void beginErasure(Transaction& transaction, const EndUser& user, std::string_view alias);
// For each erasure that has begun, deletes the conversations and replaces the name with the alias elsewhere,
// without holding up other writers. Returns false if it was stopped before the end.
bool finishErasures(Database& database, const std::stop_token& stop);

}  // namespace mcpstack::store
