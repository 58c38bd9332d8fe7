#include "native/operations/gateways/gateway_views.h"

namespace mcpstack::operations {

Result<store::Gateway> loadGateway(const Context& context, const std::string& id) {
  if (auto gateway = store::findGateway(context.sql(), id)) return *std::move(gateway);
  return std::unexpected(access::notFound(ObjectType::gateway, id));
}

views::GatewayDetail describeGateway(const Context& context, const store::Gateway& gateway) {
  const store::Sql sql = context.sql();
  const access::Object object = access::objectOf(ObjectType::gateway, gateway, context.organizationId);
  views::GatewayDetail detail{.id = gateway.id,
                              .name = gateway.name,
                              .description = gateway.description,
                              .mcpUrl = context.mcpUrl(gateway.id),
                              .activeGrantCount = store::countActiveGrants(sql, gateway.id, context.now),
                              .canEdit = context.caller.principal.has(Relation::editor, object),
                              .createdAt = gateway.createdAt};
  for (const store::Server& server : store::listLinkedServers(sql, gateway.id)) {
    detail.servers.push_back({server.id, server.name});
  }
  return detail;
}

}  // namespace mcpstack::operations
