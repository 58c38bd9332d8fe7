#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

// A user's consent that one MCP client may act for them through a Gateway.
struct Grant {
  std::string id;
  std::string gatewayId;
  std::string userId;
  std::string clientId;
  std::string clientName;
  // The one endpoint that the grant's tokens are valid for: the Gateway, or a server attached to it.
  std::string resourceId;
  Instant createdAt;
  // When the client last got a token.
  Instant renewedAt;
  std::optional<Instant> revokedAt;
  JSON_FIELDS(id, gatewayId, userId, clientId, clientName, resourceId, createdAt, renewedAt, revokedAt)
};

std::optional<Grant> findGrant(const Sql& sql, std::string_view id);
// Lists a Gateway's grants of every status, newest first.
std::vector<Grant> listGrants(const Sql& sql, std::string_view gatewayId);

// A grant is `expired` once all of its codes and tokens are. A grant for a single server is `suspended` while
// that server is detached from the Gateway, and `revoked` once the server is deleted.
NAMED_ENUM(GrantStatus, active, suspended, expired, revoked)

GrantStatus grantStatus(const Sql& sql, const Grant& grant, Instant now);
std::int64_t countActiveGrants(const Sql& sql, std::string_view gatewayId, Instant now);
void saveGrant(Transaction& transaction, const Grant& grant);
// Also deletes the grant's tokens.
void revokeGrant(Transaction& transaction, std::string_view id, Instant now);
// Lists a user's grants that still have an unexpired code or token, including suspended ones.
std::vector<Grant> listGrantsWithTokens(const Sql& sql, std::string_view userId, Instant now);

}  // namespace mcpstack::store
