#include "native/store/erasure.h"

#include <format>

namespace mcpstack::store {
namespace {

// In each, ?1 is the organization, ?2 the name and ?3 the agent, if one is given.
constexpr std::string_view ownThreads =
    "organizationId = ?1 AND ownerName IN (?2, ?2 || ' (unverified)') AND agentId = ifnull(?3, agentId) "
    "AND (ownerId GLOB 'vis_*' OR (ownerId = '' AND ownerName != ?2))";
constexpr std::string_view ownUsage =
    "organizationId = ?1 AND user = ?2 AND userId GLOB 'vis_*' AND agentId = ifnull(?3, agentId)";
constexpr std::string_view ownRequests =
    "organizationId = ?1 AND caller = ?2 AND via = 'agent' AND agentId IS ifnull(?3, agentId)";
// Rollups do not know the agent, so a namesake on the same server is renamed too.
constexpr std::string_view ownRollups =
    "organizationId = ?1 AND dimension = 'caller' AND name = ?2 "
    "AND (?3 IS NULL OR serverId IN (SELECT serverId FROM agentServers WHERE agentId = ?3 "
    "UNION SELECT serverId FROM requestLogs "
    "WHERE organizationId = ?1 AND caller = ?2 AND via = 'agent' AND agentId = ?3))";
constexpr std::string_view ownWrites =
    "organizationId = ?1 AND actor = ?2 AND via = 'agent' AND targetId = ifnull(?3, targetId)";

std::string_view plainName(const EndUser& user) {
  constexpr std::string_view mark = " (unverified)";
  std::string_view name = user.name;
  if (name.ends_with(mark)) name.remove_suffix(mark.size());
  return name;
}

}  // namespace

bool sharesNameWithMembers(const Sql& sql, const EndUser& user) {
  const std::string_view name = plainName(user);
  return name == "anonymous" || name.starts_with("API key ") ||
         sql.number("SELECT count(*) FROM users WHERE email = ?", name) > 0;
}

std::vector<Agent> agentsTalkedTo(const Sql& sql, const EndUser& user) {
  return sql.list<Agent>(
      std::format("agents WHERE id IN (SELECT agentId FROM threads WHERE {}) ORDER BY rowid", ownThreads),
      user.organizationId, plainName(user), user.agentId);
}

bool hasRunSince(const Sql& sql, const EndUser& user, Instant since) {
  return sql.number(
             std::format("SELECT count(*) FROM threads WHERE {} AND lastRun = 'running' AND updatedAt > ?4",
                         ownThreads),
             user.organizationId, plainName(user), user.agentId, since) > 0;
}

Traces countTraces(const Sql& sql, const EndUser& user) {
  const auto count = [&](std::string_view table, std::string_view condition) {
    return sql.number(std::format("SELECT count(*) FROM {} WHERE {}", table, condition), user.organizationId,
                      plainName(user), user.agentId);
  };
  Traces traces{count("threads", ownThreads), count("modelUsage", ownUsage)};
  if (sharesNameWithMembers(sql, user)) return traces;
  traces.requestLogs = count("requestLogs", ownRequests);
  traces.auditEvents = count("auditEvents", ownWrites);
  // They cannot show that the user had anything to do with a given agent.
  if (!user.agentId) traces.rollups = count("trafficRollups", ownRollups);
  return traces;
}

Traces eraseTraces(Transaction& transaction, const EndUser& user, std::string_view alias) {
  const auto rename = [&](std::string_view table, std::string_view assignments, std::string_view condition) {
    return transaction.run(std::format("UPDATE {} SET {} WHERE {}", table, assignments, condition),
                           user.organizationId, plainName(user), user.agentId, alias);
  };
  Traces traces;
  traces.conversations = transaction.run(std::format("DELETE FROM threads WHERE {}", ownThreads),
                                         user.organizationId, plainName(user), user.agentId);
  traces.modelCalls = rename("modelUsage", "user = ?4, userId = ?4", ownUsage);
  if (sharesNameWithMembers(transaction, user)) return traces;

  // First, while the logs still say which servers the user reached.
  traces.rollups = rename("trafficRollups", "name = ?4", ownRollups);
  // An upstream's error may repeat what the user sent.
  traces.requestLogs =
      rename("requestLogs", "caller = ?4, error = iif(error IS NULL, NULL, 'Erased')", ownRequests);
  traces.auditEvents = rename("auditEvents", "actor = ?4", ownWrites);
  return traces;
}

}  // namespace mcpstack::store
