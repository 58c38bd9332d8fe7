#pragma once

#include "native/store/tables/relationships.h"

namespace mcpstack::views {

// A server, an agent or a Gateway.
struct Resource {
  std::string id;
  std::string name;
  store::ObjectType type = store::ObjectType::server;
  bool builtIn = false;
  JSON_FIELDS(id, name, type, builtIn)
};

// Who can reach an embedded agent.
struct AgentExposure {
  std::string id;
  std::string name;
  std::vector<std::string> allowedOrigins;
  // The issuer of the app's tokens. It is absent if the agent has no app auth.
  std::optional<std::string> issuer;
  bool requireToken = false;
  std::int64_t publicToolCount = 0;
  JSON_FIELDS(id, name, allowedOrigins, issuer, requireToken, publicToolCount)
};

// An MCP client that the caller has let in.
struct OwnGrant {
  std::string id;
  std::string name;
  std::string gatewayId;
  std::string gatewayName;
  Instant renewedAt;
  JSON_FIELDS(id, name, gatewayId, gatewayName, renewedAt)
};

}  // namespace mcpstack::views
