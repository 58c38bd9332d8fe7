#pragma once

#include "native/store/tables/agents.h"
#include "native/store/tables/gateways.h"
#include "native/store/tables/grants.h"

namespace mcpstack::views {

struct GatewayDetail {
  std::string id;
  std::string name;
  std::string description;
  // One URL for the tools of all linked servers.
  std::string mcpUrl;
  std::vector<store::NamedResource> servers;
  std::int64_t activeGrantCount = 0;
  bool canEdit = false;
  Instant createdAt;
  JSON_FIELDS(id, name, description, mcpUrl, servers, activeGrantCount, canEdit, createdAt)
};

struct GatewayAttachment {
  std::string serverId;
  std::string serverName;
  bool attached = false;
  std::optional<GatewayDetail> gateway;
  JSON_FIELDS(serverId, serverName, attached, gateway)
};

struct GrantSummary {
  std::string id;
  // The MCP client's name.
  std::string name;
  std::string user;
  // The name of the one server that it is for. Absent if it is for the whole Gateway.
  std::optional<std::string> server;
  store::GrantStatus status = store::GrantStatus::active;
  Instant createdAt;
  Instant renewedAt;
  bool canRevoke = false;
  JSON_FIELDS(id, name, user, server, status, createdAt, renewedAt, canRevoke)
};

}  // namespace mcpstack::views
