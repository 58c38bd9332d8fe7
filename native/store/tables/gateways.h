#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

struct Gateway {
  std::string id;
  std::string organizationId;
  std::string name;
  std::string description;
  Instant createdAt;
  JSON_FIELDS(id, organizationId, name, description, createdAt)
};

std::optional<Gateway> findGateway(const Sql& sql, std::string_view id);
std::vector<Gateway> listGateways(const Sql& sql, std::string_view organizationId);
void saveGateway(Transaction& transaction, const Gateway& gateway);
// Detaches its servers and ends its grants.
void deleteGateway(Transaction& transaction, std::string_view id);

// A user's consent that one MCP client may act for them through a Gateway.
struct Grant {
  std::string id;
  std::string gatewayId;
  std::string userId;
  std::string clientId;
  std::string clientName;
  // The one endpoint that its tokens are good for: the Gateway, or a server linked to it.
  std::string resourceId;
  Instant createdAt;
  // When the client last got a token.
  Instant renewedAt;
  std::optional<Instant> revokedAt;
  JSON_FIELDS(id, gatewayId, userId, clientId, clientName, resourceId, createdAt, renewedAt, revokedAt)
};

std::optional<Grant> findGrant(const Sql& sql, std::string_view id);
// Newest first.
std::vector<Grant> listGrants(const Sql& sql, std::string_view gatewayId);

// A grant has `expired` with the last of its codes and tokens. One for a single server is `suspended` while
// that server is detached from the Gateway, and `revoked` once it is deleted.
NAMED_ENUM(GrantStatus, active, suspended, expired, revoked)

GrantStatus grantStatus(const Sql& sql, const Grant& grant, Instant now);
std::int64_t countActiveGrants(const Sql& sql, std::string_view gatewayId, Instant now);
void saveGrant(Transaction& transaction, const Grant& grant);
// Also deletes its tokens.
void revokeGrant(Transaction& transaction, std::string_view id, Instant now);
// A user's grants that still have a code or token, whether or not it opens anything.
std::vector<Grant> listGrantsWithTokens(const Sql& sql, std::string_view userId, Instant now);

}  // namespace mcpstack::store
