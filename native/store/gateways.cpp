#include "native/store/gateways.h"

#include <format>

namespace mcpstack::store {
namespace {

// The first parameter is the time. A revoked grant has no tokens.
std::string activeGrantsWhere(std::string_view condition) {
  return std::format(
      "FROM grants WHERE EXISTS (SELECT 1 FROM tokens WHERE subject = grants.id AND "
      "(expiresAt IS NULL OR expiresAt > ?)) AND {}",
      condition);
}

}  // namespace

std::optional<Gateway> findGateway(const Sql& sql, std::string_view id) {
  return sql.find<Gateway>("gateways WHERE id = ?", id);
}

std::vector<Gateway> listGateways(const Sql& sql, std::string_view organizationId) {
  return sql.list<Gateway>("gateways WHERE organizationId = ? ORDER BY createdAt, id", organizationId);
}

void saveGateway(Transaction& transaction, const Gateway& gateway) {
  transaction.save("gateways", gateway);
}

void deleteGateway(Transaction& transaction, std::string_view id) {
  transaction.run("UPDATE servers SET gatewayId = NULL, version = version + 1 WHERE gatewayId = ?", id);
  transaction.run("DELETE FROM tokens WHERE subject IN (SELECT id FROM grants WHERE gatewayId = ?)", id);
  transaction.run("DELETE FROM gateways WHERE id = ?", id);
}

std::optional<Grant> findGrant(const Sql& sql, std::string_view id) {
  return sql.find<Grant>("grants WHERE id = ?", id);
}

std::vector<Grant> listGrants(const Sql& sql, std::string_view gatewayId) {
  return sql.list<Grant>("grants WHERE gatewayId = ? ORDER BY createdAt DESC, id", gatewayId);
}

bool isGrantActive(const Sql& sql, std::string_view id, Instant now) {
  return sql.number("SELECT count(*) " + activeGrantsWhere("id = ?"), now, id) > 0;
}

std::int64_t countActiveGrants(const Sql& sql, std::string_view gatewayId, Instant now) {
  return sql.number("SELECT count(*) " + activeGrantsWhere("gatewayId = ?"), now, gatewayId);
}

void saveGrant(Transaction& transaction, const Grant& grant) {
  transaction.save("grants", grant);
}

void revokeGrant(Transaction& transaction, std::string_view id, Instant now) {
  transaction.run("UPDATE grants SET revokedAt = ? WHERE id = ? AND revokedAt IS NULL", now, id);
  transaction.run("DELETE FROM tokens WHERE subject = ?", id);
}

std::vector<std::string> activeGrantIdsOf(const Sql& sql, std::string_view userId, Instant now) {
  return sql.query<std::string>("SELECT id " + activeGrantsWhere("userId = ?"), now, userId);
}

}  // namespace mcpstack::store
