#include "native/store/maintenance/anonymous_storage.h"

#include "native/store/tables/agents.h"
#include "native/store/tables/settings.h"
#include "shared/core/text.h"

namespace mcpstack::store {
namespace {

constexpr std::string_view anonymousLimitSetting = "anonymousStorageMebibytes";
constexpr std::int64_t bytesPerMebibyte = 1 << 20;
// An estimate that includes the row's index entries.
constexpr std::int64_t bytesPerRequestLog = 500;
constexpr std::int64_t agentsThatFillTheLimit = 2;
constexpr std::int64_t percentToWarnAt = 80;
constexpr std::int64_t percentWhenFull = 100;

constexpr std::chrono::minutes temporaryLifetime = std::chrono::days(1);
// Even a flood leaves a visitor the time to ask a further question.
constexpr std::chrono::minutes shortestTemporaryLifetime{5};
constexpr std::int64_t minSpareBytes = 64 * bytesPerMebibyte;

std::int64_t anonymousLimit(const Sql& sql) {
  return findSetting(sql, anonymousLimitSetting).and_then(parseInteger).value_or(0) * bytesPerMebibyte;
}

// Returns the space allowed past the limit for temporary rows. Permanent threads may grow by as much again.
std::int64_t spareBytes(const Sql& sql) {
  return std::max(anonymousLimit(sql), minSpareBytes);
}

std::int64_t percentUsed(const Sql& sql, std::string_view agentId) {
  const std::int64_t limit = anonymousLimit(sql);
  if (limit == 0) return 0;
  const std::int64_t fuller =
      std::max(anonymousBytes(sql, agentId) * agentsThatFillTheLimit, anonymousBytes(sql));
  return percentWhenFull * fuller / limit;
}

std::int64_t temporaryBytesSince(const Sql& sql, Instant since) {
  return sql.number("SELECT sum(anonymousBytes) FROM threads WHERE isTemporary = 1 AND updatedAt >= ?",
                    since) +
         (sql.number("SELECT count(*) FROM requestLogs WHERE isTemporary = 1 AND at >= ?", since) *
          bytesPerRequestLog);
}

}  // namespace

void setAnonymousLimit(Database& database, int mebibytes) {
  // The server must be able to start on a full disk.
  if (anonymousLimit(database.read()) == mebibytes * bytesPerMebibyte) return;
  database.write([&](Transaction& transaction) {
    saveSetting(transaction, anonymousLimitSetting, std::to_string(mebibytes));
  });
}

std::int64_t anonymousBytes(const Sql& sql, std::optional<std::string_view> agentId) {
  return sql.number(
      "SELECT sum(threadBytes + requestLogs * ?) FROM anonymousStorage WHERE agentId = ifnull(?, agentId)",
      bytesPerRequestLog, agentId);
}

void noteAnonymousThread(Transaction& transaction, std::string_view agentId, std::string_view threadId) {
  if (percentUsed(transaction, agentId) < percentWhenFull) return;
  transaction.run("UPDATE threads SET isTemporary = 1 WHERE id = ?", threadId);
}

void noteAnonymousRequestLog(Transaction& transaction, std::string_view agentId, std::int64_t logId) {
  transaction.run(
      "INSERT INTO anonymousStorage (agentId, requestLogs) VALUES (?, 1) "
      "ON CONFLICT DO UPDATE SET requestLogs = requestLogs + 1",
      agentId);
  if (percentUsed(transaction, agentId) < percentWhenFull) return;
  transaction.run("UPDATE requestLogs SET isTemporary = 1 WHERE id = ?", logId);
}

Result<> requireRoomToContinue(const Sql& sql, std::string_view threadId) {
  const std::int64_t limit = anonymousLimit(sql);
  const std::int64_t excess = anonymousBytes(sql) - limit - spareBytes(sql);
  if (limit == 0 || excess < 0) return {};
  const bool isKept =
      sql.number("SELECT count(*) FROM threads WHERE id = ? AND isTemporary = 0", threadId) > 0;
  if (!isKept || excess < temporaryBytesSince(sql, Instant())) return {};
  return fail(Code::too_large, "The server has no room for more of this conversation. Start a new chat.");
}

Instant temporaryCutoff(const Sql& sql, Instant now) {
  std::chrono::minutes lifetime = temporaryLifetime;
  while (lifetime / 2 >= shortestTemporaryLifetime &&
         temporaryBytesSince(sql, now - lifetime) > spareBytes(sql)) {
    lifetime /= 2;
  }
  return now - lifetime;
}

std::vector<AnonymousStorageWarning> listAnonymousStorageWarnings(
    const Sql& sql, std::optional<std::string_view> organizationId) {
  std::vector<AnonymousStorageWarning> warnings;
  for (const NamedResource& agent : sql.list<NamedResource>(
           "agents WHERE deleted = 0 AND (?1 IS NULL OR coalesce(organizationId, ?2) = ?1) "
           "AND id IN (SELECT agentId FROM anonymousStorage WHERE threadBytes > 0 OR requestLogs > 0) "
           "ORDER BY name, id",
           organizationId, supportOrganizationId(sql))) {
    const std::int64_t percent = percentUsed(sql, agent.id);
    if (percent >= percentToWarnAt) warnings.push_back({agent.id, agent.name, percent});
  }
  return warnings;
}

}  // namespace mcpstack::store
