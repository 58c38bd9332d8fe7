#include "native/operations/common/resources.h"

#include "native/store/tables/agents.h"
#include "native/store/tables/gateways.h"
#include "native/store/tables/servers.h"

namespace mcpstack::operations {

std::vector<views::Resource> resourcesOf(const Context& context) {
  const store::Sql sql = context.sql();
  std::vector<views::Resource> resources;
  const auto add = [&](ObjectType type, const auto& stored) {
    for (const auto& each : stored) {
      resources.push_back({each.id, each.name, type, access::objectOf(type, each, "").builtIn});
    }
  };
  add(ObjectType::server, store::listServers(sql, context.organizationId));
  add(ObjectType::agent, store::listAgents(sql, context.organizationId));
  add(ObjectType::gateway, store::listGateways(sql, context.organizationId));
  return resources;
}

Result<> checkFilter(const Context& context, ObjectType type, const std::optional<std::string>& id) {
  if (!id) return {};
  const access::Object object = TRY(access::findObject(context.sql(), type, *id, context.organizationId));
  if (object.organizationId != context.organizationId) return std::unexpected(access::notFound(type, *id));
  return {};
}

}  // namespace mcpstack::operations
