#pragma once

#include "native/operations/framework/paging.h"

// The arguments of operations that take nothing but their target.
namespace mcpstack::operations {

struct OfOrganization {
  std::optional<std::string> organizationId;
  JSON_FIELDS(organizationId)
};

struct PageOfOrganization : Paged {
  std::optional<std::string> organizationId;
  JSON_FIELDS(organizationId, limit, cursor)
};

struct OfServer {
  std::string serverId;
  JSON_FIELDS(serverId)
};

struct OfAgent {
  std::string agentId;
  JSON_FIELDS(agentId)
};

struct OfGateway {
  std::string gatewayId;
  JSON_FIELDS(gatewayId)
};

}  // namespace mcpstack::operations
