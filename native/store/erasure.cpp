#include "native/store/erasure.h"

#include <format>

namespace mcpstack::store {
namespace {

// In each, ?1 is the organization and ?2 the name.
constexpr std::string_view ownThreads =
    "organizationId = ?1 AND ownerName IN (?2, ?2 || ' (unverified)') "
    "AND (ownerId GLOB 'vis_*' OR (ownerId = '' AND ownerName != ?2))";
constexpr std::string_view ownUsage = "organizationId = ?1 AND user = ?2 AND userId GLOB 'vis_*'";
constexpr std::string_view ownRequests = "organizationId = ?1 AND caller = ?2 AND via = 'agent'";
constexpr std::string_view ownWrites = "organizationId = ?1 AND actor = ?2 AND via = 'agent'";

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

bool hasRunSince(const Sql& sql, const EndUser& user, Instant since) {
  return sql.number(
             std::format("SELECT count(*) FROM threads WHERE {} AND lastRun = 'running' AND updatedAt > ?3",
                         ownThreads),
             user.organizationId, plainName(user), since) > 0;
}

Traces countTraces(const Sql& sql, const EndUser& user) {
  const auto count = [&](std::string_view table, std::string_view condition) {
    return sql.number(std::format("SELECT count(*) FROM {} WHERE {}", table, condition), user.organizationId,
                      plainName(user));
  };
  Traces traces{count("threads", ownThreads), count("modelUsage", ownUsage)};
  if (sharesNameWithMembers(sql, user)) return traces;
  traces.requestLogs = count("requestLogs", ownRequests);
  traces.auditEvents = count("auditEvents", ownWrites);
  return traces;
}

Traces eraseTraces(Transaction& transaction, const EndUser& user, std::string_view alias) {
  const auto rename = [&](std::string_view table, std::string_view assignments, std::string_view condition) {
    return transaction.run(std::format("UPDATE {} SET {} WHERE {}", table, assignments, condition),
                           user.organizationId, plainName(user), alias);
  };
  Traces traces;
  traces.conversations = transaction.run(std::format("DELETE FROM threads WHERE {}", ownThreads),
                                         user.organizationId, plainName(user));
  traces.modelCalls = rename("modelUsage", "user = ?3, userId = ?3", ownUsage);
  if (sharesNameWithMembers(transaction, user)) return traces;

  // An upstream's error may repeat what the user sent.
  traces.requestLogs =
      rename("requestLogs", "caller = ?3, error = iif(error IS NULL, NULL, 'Erased')", ownRequests);
  traces.auditEvents = rename("auditEvents", "actor = ?3", ownWrites);
  rename("trafficRollups", "name = ?3", "organizationId = ?1 AND dimension = 'caller' AND name = ?2");
  return traces;
}

}  // namespace mcpstack::store
