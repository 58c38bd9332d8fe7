#pragma once

#include "native/operations/common/arguments.h"
#include "native/operations/framework/paging.h"

// Base structs for operations whose only argument is their target.
namespace mcpstack::operations {

struct OrganizationTarget {
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT_LIST(organizationId);
};

struct PagedOrganizationTarget : Paged {
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT_LIST(organizationId, limit, cursor);
};

struct ServerTarget {
  ARGUMENT(std::string, serverId, common::serverId);
  ARGUMENT_LIST(serverId);
};

struct AgentTarget {
  ARGUMENT(std::string, agentId, common::agentId);
  ARGUMENT_LIST(agentId);
};

struct GatewayTarget {
  ARGUMENT(std::string, gatewayId, common::gatewayId);
  ARGUMENT_LIST(gatewayId);
};

}  // namespace mcpstack::operations
