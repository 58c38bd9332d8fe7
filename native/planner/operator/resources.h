#pragma once

#include <array>

#include "native/planner/common/turn.h"
#include "native/planner/operator/language/senses.h"

namespace mcpstack::planner {

// Everything that differs between servers, agents and Gateways when one is being looked for.
struct Kind {
  std::size_t index;
  std::string_view noun;
  std::string_view listTool;
  // The name of the resource's id, as an argument and in the page context.
  std::string_view idKey;
  std::string_view route;
  Sense singular;
  Sense plural;
  Sense named;
  Sense about;
};

inline constexpr std::array<Kind, 3> kinds = {{
    {0, "server", "ListMcpServers", "serverId", "/mcp-servers", Sense::server, Sense::servers,
     Sense::namesServer, Sense::aboutServer},
    {1, "agent", "ListAgents", "agentId", "/agents", Sense::agent, Sense::agents, Sense::namesAgent,
     Sense::aboutAgent},
    {2, "Gateway", "ListGateways", "gatewayId", "/gateways", Sense::gateway, Sense::gateways,
     Sense::namesGateway, Sense::aboutGateway},
}};
inline constexpr const Kind& serverKind = kinds[0];
inline constexpr const Kind& agentKind = kinds[1];
inline constexpr const Kind& gatewayKind = kinds[2];

// `resource` is anything with its `id` and `name`.
std::string routeOf(const Kind& kind, JsonView resource, std::string_view tab = "");
Text linkTo(const Kind& kind, JsonView resource);
Texts linksTo(const Kind& kind, const Items& resources);
// Returns an object such as {"serverId": …} for the resource.
Json idArgument(const Kind& kind, JsonView resource);

bool isBuiltIn(JsonView resource);

}  // namespace mcpstack::planner
