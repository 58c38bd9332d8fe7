#pragma once

#include "native/store/tables/agents.h"

namespace mcpstack::views {

struct DependentAgent {
  std::string id;
  std::string name;
  // The server's tools that the agent was given.
  std::vector<std::string> toolNames;
  JSON_FIELDS(id, name, toolNames)
};

struct DependentGrant {
  std::string id;
  // The MCP client's name.
  std::string name;
  std::string user;
  JSON_FIELDS(id, name, user)
};

struct ServerDependents {
  std::vector<DependentAgent> agents;
  std::optional<store::NamedResource> gateway;
  // The Gateway's active grants that reach this server.
  std::vector<DependentGrant> grants;
  JSON_FIELDS(agents, gateway, grants)
};

}  // namespace mcpstack::views
