#include <format>

#include "native/operations/common/dependents.h"
#include "native/operations/common/targets.h"
#include "native/operations/framework/declare.h"
#include "native/operations/gateways/gateway_views.h"
#include "native/operations/servers/server_views.h"

namespace mcpstack::operations {
namespace {

views::GatewayAttachment attachmentOf(const Context& context, const store::Server& server) {
  views::GatewayAttachment attachment{server.id, server.name};
  if (const auto gateway = store::findGateway(context.sql(), server.gatewayId.value_or(""))) {
    attachment.attached = true;
    attachment.gateway = describeGateway(context, *gateway);
  }
  return attachment;
}

Result<views::GatewayAttachment> setGateway(const Context& context, Transaction& transaction,
                                            const std::string& serverId,
                                            std::optional<std::string> gatewayId) {
  store::Server server = TRY(loadServer(context, serverId));
  server.gatewayId = std::move(gatewayId);
  store::saveServer(transaction, server, context.now);
  return attachmentOf(context, server);
}

struct GetMcpServerGatewayAttachment : ServerTarget {
  static constexpr Spec spec{.name = "mcpstackGetMcpServerGatewayAttachment",
                             .command = "servers gateway",
                             .route = "GET /servers/{serverId}/gateway",
                             .summary = "Says which Gateway a server is attached to, if any.",
                             .permission = Permission{ObjectType::server, Relation::viewer}};

  Result<views::GatewayAttachment> run(const Context& context) const {
    return attachmentOf(context, TRY(loadServer(context, serverId)));
  }
};

// Returns the call that would restore the attachment that the server has now.
Result<Reversal> reversalToCurrentAttachment(const Context& context, const std::string& serverId);

struct AttachGatewayToMcpServer {
  static constexpr Spec spec{.name = "mcpstackAttachGatewayToMcpServer",
                             .command = "servers attach",
                             .route = "PUT /servers/{serverId}/gateway",
                             .summary = "Attaches a server to a Gateway, in place of any that it has.",
                             .permission = Permission{ObjectType::server, Relation::editor}};
  ARGUMENT(std::string, serverId, common::serverId);
  ARGUMENT(std::string, gatewayId, common::gatewayId);
  ARGUMENT_LIST(serverId, gatewayId);

  Result<Plan> plan(const Context& context) const {
    const store::Server server = TRY(loadServer(context, serverId));
    const store::Gateway gateway = TRY(loadGateway(context, gatewayId));
    if (gateway.organizationId != server.organizationId) {
      return std::unexpected(access::notFound(ObjectType::gateway, gatewayId));
    }
    // Attaching adds tools to what the Gateway's clients see, so it also takes an editor of the Gateway.
    TRY(context.caller.principal.require(Relation::editor,
                                         access::objectOf(ObjectType::gateway, gateway, "")));

    Plan plan{std::format("Attach {} to {}", server.name, gateway.name)};
    if (server.gatewayId == gatewayId) return plan;
    const auto previous = attachmentOf(context, server).gateway;
    plan.changes.push_back(
        {"Gateway", previous ? std::optional(previous->name) : std::nullopt, gateway.name});
    plan.notes.push_back(std::format("Clients of {} get this server's enabled tools.", gateway.name));
    Dependents(context, server).planGatewayLoss(plan, "this server's tools");
    return plan;
  }

  Result<views::GatewayAttachment> commit(const Context& context, Transaction& transaction) const {
    return setGateway(context, transaction, serverId, gatewayId);
  }

  Result<Reversal> reversal(const Context& context) const {
    return reversalToCurrentAttachment(context, serverId);
  }
};

struct DetachGatewayFromMcpServer {
  static constexpr Spec spec{
      .name = "mcpstackDetachGatewayFromMcpServer",
      .command = "servers detach",
      .route = "DELETE /servers/{serverId}/gateway",
      .summary = "Detaches a server from its Gateway. Its own URL keeps working with API keys.",
      .permission = Permission{ObjectType::server, Relation::editor}};
  ARGUMENT(std::string, serverId, common::serverId);
  ARGUMENT(std::optional<std::string>, gatewayId, common::gatewayId);
  ARGUMENT_LIST(serverId, gatewayId);

  Result<Plan> plan(const Context& context) const {
    const store::Server server = TRY(loadServer(context, serverId));
    const auto gateway = attachmentOf(context, server).gateway;
    if (!gateway) return fail(Code::conflict, server.name + " is not attached to a Gateway.");
    if (gatewayId && gatewayId != gateway->id) {
      return fail(Code::conflict,
                  std::format("{} is attached to {}, not to that Gateway.", server.name, gateway->name));
    }
    Plan plan{std::format("Detach {} from {}", server.name, gateway->name), {{"Gateway", gateway->name}}};
    Dependents(context, server).planGatewayLoss(plan, "this server's tools");
    return plan;
  }

  Result<views::GatewayAttachment> commit(const Context& context, Transaction& transaction) const {
    return setGateway(context, transaction, serverId, std::nullopt);
  }

  Result<Reversal> reversal(const Context& context) const {
    return reversalToCurrentAttachment(context, serverId);
  }
};

Result<Reversal> reversalToCurrentAttachment(const Context& context, const std::string& serverId) {
  const store::Server server = TRY(loadServer(context, serverId));
  if (server.gatewayId) return reversalBy(AttachGatewayToMcpServer{serverId, *server.gatewayId});
  return reversalBy(DetachGatewayFromMcpServer{serverId});
}

}  // namespace

void declareAttachmentOperations(std::vector<Operation>& operations) {
  declareAll<GetMcpServerGatewayAttachment, AttachGatewayToMcpServer, DetachGatewayFromMcpServer>(operations);
}

}  // namespace mcpstack::operations
