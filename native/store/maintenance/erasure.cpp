#include "native/store/maintenance/erasure.h"

#include <format>

#include "native/store/engine/batch_writer.h"

namespace mcpstack::store {
namespace {

// In each of these conditions, ?1 is the organization, ?2 the user's name and ?3 the agent, if one is given.
constexpr std::string_view endUserThreads =
    "organizationId = ?1 AND ownerName IN (?2, ?2 || ' (unverified)') AND agentId = ifnull(?3, agentId) "
    "AND (ownerId GLOB 'vis_*' OR (ownerId = '' AND ownerName != ?2))";
constexpr std::string_view endUserUsage =
    "organizationId = ?1 AND user = ?2 AND userId GLOB 'vis_*' AND agentId = ifnull(?3, agentId)";
constexpr std::string_view endUserRequests =
    "organizationId = ?1 AND caller = ?2 AND via = 'agent' AND agentId IS ifnull(?3, agentId)";
// Rollups do not know the agent, so a namesake on the same server is renamed too.
constexpr std::string_view endUserRollups =
    "organizationId = ?1 AND dimension = 'caller' AND name = ?2 "
    "AND (?3 IS NULL OR serverId IN (SELECT serverId FROM agentServers WHERE agentId = ?3 "
    "UNION SELECT serverId FROM requestLogs "
    "WHERE organizationId = ?1 AND caller = ?2 AND via = 'agent' AND agentId = ?3))";
constexpr std::string_view endUserAuditEvents =
    "organizationId = ?1 AND actor = ?2 AND via = 'agent' AND targetId = ifnull(?3, targetId)";

std::string_view plainName(const EndUser& user) {
  constexpr std::string_view mark = " (unverified)";
  std::string_view name = user.name;
  if (name.ends_with(mark)) name.remove_suffix(mark.size());
  return name;
}

struct Erasure : EndUser {
  std::string alias;
  JSON_FIELDS(organizationId, name, agentId, alias)
};

struct RollupKey {
  std::int64_t width = 0;
  std::string serverId;
  Instant start;
  JSON_FIELDS(width, serverId, start)
};

void renameInRollups(BatchWriter& writer, const Erasure& erasure) {
  const auto keys = writer.read().list<RollupKey>(std::format("trafficRollups WHERE {}", endUserRollups),
                                                  erasure.organizationId, erasure.name, erasure.agentId);
  writer.forEach(keys, [&](Transaction& transaction, const RollupKey& key) {
    // If this erasure was cut short before, the bucket may have a row under the alias already.
    return transaction.run(
        "UPDATE OR REPLACE trafficRollups SET name = ? WHERE organizationId = ? AND width = ? "
        "AND dimension = 'caller' AND serverId = ? AND start = ? AND name = ?",
        erasure.alias, erasure.organizationId, key.width, key.serverId, key.start, erasure.name);
  });
}

void runErasure(BatchWriter& writer, const Erasure& erasure) {
  // A reader finds the rows. Each is checked again in its write, since a row's number can be used again.
  const auto change = [&](std::string_view table, std::string_view key, std::string_view condition,
                          std::string_view statement) {
    const auto keys =
        writer.read().query<std::int64_t>(std::format("SELECT {} FROM {} WHERE {}", key, table, condition),
                                          erasure.organizationId, erasure.name, erasure.agentId);
    const std::string sql = std::format("{} WHERE {} = ?5 AND {}", statement, key, condition);
    writer.forEach(keys, [&](Transaction& transaction, std::int64_t each) {
      return transaction.run(sql, erasure.organizationId, erasure.name, erasure.agentId, erasure.alias, each);
    });
  };
  change("threads", "number", endUserThreads, "DELETE FROM threads");
  change("modelUsage", "id", endUserUsage, "UPDATE modelUsage SET user = ?4, userId = ?4");
  if (sharesNameWithMembers(writer.read(), erasure)) return;

  // Rollups go first, while the logs still say which servers the user reached.
  renameInRollups(writer, erasure);
  // An upstream's error may repeat what the user sent.
  change("requestLogs", "id", endUserRequests,
         "UPDATE requestLogs SET caller = ?4, error = iif(error IS NULL, NULL, 'Erased')");
  change("auditEvents", "id", endUserAuditEvents, "UPDATE auditEvents SET actor = ?4");
}

}  // namespace

bool sharesNameWithMembers(const Sql& sql, const EndUser& user) {
  const std::string_view name = plainName(user);
  return name == "anonymous" || name.starts_with("API key ") ||
         sql.number("SELECT count(*) FROM users WHERE email = ?", name) > 0;
}

std::vector<Agent> listAgentsOfEndUser(const Sql& sql, const EndUser& user) {
  return sql.list<Agent>(
      std::format("agents WHERE id IN (SELECT agentId FROM threads WHERE {}) ORDER BY rowid", endUserThreads),
      user.organizationId, plainName(user), user.agentId);
}

bool hasRunSince(const Sql& sql, const EndUser& user, Instant since) {
  return sql.number(
             std::format("SELECT count(*) FROM threads WHERE {} AND lastRun = 'running' AND updatedAt > ?4",
                         endUserThreads),
             user.organizationId, plainName(user), user.agentId, since) > 0;
}

ErasureCounts countRowsToErase(const Sql& sql, const EndUser& user) {
  const auto count = [&](std::string_view table, std::string_view condition) {
    return sql.number(std::format("SELECT count(*) FROM {} WHERE {}", table, condition), user.organizationId,
                      plainName(user), user.agentId);
  };
  ErasureCounts counts{count("threads", endUserThreads), count("modelUsage", endUserUsage)};
  if (sharesNameWithMembers(sql, user)) return counts;
  counts.requestLogs = count("requestLogs", endUserRequests);
  counts.auditEvents = count("auditEvents", endUserAuditEvents);
  // Rollups do not record the agent, so they are no evidence that the user talked to a given one.
  if (!user.agentId) counts.rollups = count("trafficRollups", endUserRollups);
  return counts;
}

void beginErasure(Transaction& transaction, const EndUser& user, std::string_view alias) {
  const EndUser named{user.organizationId, std::string(plainName(user)), user.agentId};
  transaction.insert("erasures", Erasure{named, std::string(alias)});
}

bool finishErasures(Database& database, const std::stop_token& stop) {
  BatchWriter writer(database, stop);
  for (const Erasure& erasure : database.read().list<Erasure>("erasures")) {
    runErasure(writer, erasure);
    if (writer.isStopped()) return false;
    database.write([&](Transaction& transaction) {
      transaction.run("DELETE FROM erasures WHERE alias = ?", erasure.alias);
    });
  }
  return true;
}

}  // namespace mcpstack::store
