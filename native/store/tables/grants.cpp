#include "native/store/tables/grants.h"

#include <format>

namespace mcpstack::store {
namespace {

// A SQL condition whose one parameter is the current time. A revoked grant has no tokens.
constexpr std::string_view hasLiveToken =
    "EXISTS (SELECT 1 FROM tokens WHERE subject = grants.id AND (expiresAt IS NULL OR expiresAt > ?))";
constexpr std::string_view reachesEndpoint =
    "(resourceId = gatewayId OR "
    "EXISTS (SELECT 1 FROM servers WHERE servers.id = resourceId AND servers.gatewayId = grants.gatewayId))";

}  // namespace

std::optional<Grant> findGrant(const Sql& sql, std::string_view id) {
  return sql.find<Grant>("grants WHERE id = ?", id);
}

std::vector<Grant> listGrants(const Sql& sql, std::string_view gatewayId) {
  return sql.list<Grant>("grants WHERE gatewayId = ? ORDER BY createdAt DESC, id", gatewayId);
}

GrantStatus grantStatus(const Sql& sql, const Grant& grant, Instant now) {
  static const std::string query = std::format(
      "SELECT CASE WHEN revokedAt IS NOT NULL THEN 'revoked' "
      "WHEN resourceId != gatewayId AND resourceId NOT IN (SELECT id FROM servers) THEN 'revoked' "
      "WHEN NOT {} THEN 'expired' WHEN {} THEN 'active' ELSE 'suspended' END FROM grants WHERE id = ?",
      hasLiveToken, reachesEndpoint);
  return sql.first<GrantStatus>(query, now, grant.id).value_or(GrantStatus::revoked);
}

std::int64_t countActiveGrants(const Sql& sql, std::string_view gatewayId, Instant now) {
  static const std::string query = std::format(
      "SELECT count(*) FROM grants WHERE gatewayId = ? AND {} AND {}", hasLiveToken, reachesEndpoint);
  return sql.number(query, gatewayId, now);
}

void saveGrant(Transaction& transaction, const Grant& grant) {
  transaction.save("grants", grant);
}

void revokeGrant(Transaction& transaction, std::string_view id, Instant now) {
  transaction.run("UPDATE grants SET revokedAt = ? WHERE id = ? AND revokedAt IS NULL", now, id);
  transaction.run("DELETE FROM tokens WHERE subject = ?", id);
}

std::vector<Grant> listGrantsWithTokens(const Sql& sql, std::string_view userId, Instant now) {
  return sql.list<Grant>(std::format("grants WHERE userId = ? AND {}", hasLiveToken), userId, now);
}

}  // namespace mcpstack::store
