#pragma once

#include <stop_token>

#include "native/store/engine/database.h"
#include "native/store/tables/agents.h"

// What an organization holds about one user of its embedded agents.
namespace mcpstack::store {

struct EndUser {
  std::string organizationId;
  // As conversations show it. With or without " (unverified)", it stands for both.
  std::string name;
  // Only the user of this agent.
  std::optional<std::string> agentId;
};

// Numbers of rows.
struct Traces {
  std::int64_t conversations = 0;
  std::int64_t modelCalls = 0;
  std::int64_t requestLogs = 0;
  std::int64_t auditEvents = 0;
  std::int64_t rollups = 0;
  JSON_FIELDS(conversations, modelCalls, requestLogs, auditEvents)

  friend bool operator==(const Traces&, const Traces&) = default;
};

// Logs and audit entries know a caller by name alone. Those under a name that a member, an API key or
// anonymous callers also go by are left alone, so that erasure cannot hide what a member did.
bool sharesNameWithMembers(const Sql& sql, const EndUser& user);
std::vector<Agent> agentsTalkedTo(const Sql& sql, const EndUser& user);
bool hasRunSince(const Sql& sql, const EndUser& user, Instant since);

Traces countTraces(const Sql& sql, const EndUser& user);
// Records that the user is to be erased, which finishErasures() does.
void beginErasure(Transaction& transaction, const EndUser& user, std::string_view alias);
// For each erasure that has begun, deletes the conversations and puts the alias in place of the name
// elsewhere. Other writers are not held up. Gives false if it was stopped first.
bool finishErasures(Database& database, const std::stop_token& stop);

}  // namespace mcpstack::store
