#include <format>

#include "native/operations/common/checks.h"
#include "native/operations/common/dependents.h"
#include "native/operations/common/plans.h"
#include "native/operations/common/targets.h"
#include "native/operations/framework/declare.h"
#include "native/operations/framework/paging.h"
#include "native/operations/gateways/gateway_views.h"
#include "native/operations/servers/server_views.h"
#include "native/store/tables/names.h"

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

struct ListGateways : PageOfOrganization {
  static constexpr Spec spec{.name = "mcpstackListGateways",
                             .command = "gateways list",
                             .route = "GET /gateways",
                             .summary = "Lists Gateways with their linked servers.",
                             .need = Need{ObjectType::organization, Relation::viewer}};

  Result<views::Page<views::GatewayDetail>> run(const Context& context) const {
    std::vector<views::GatewayDetail> gateways;
    for (const store::Gateway& gateway : store::listGateways(context.sql(), context.organizationId)) {
      gateways.push_back(describeGateway(context, gateway));
    }
    return pageOf(std::move(gateways));
  }
};

struct GetGateway : OfGateway {
  static constexpr Spec spec{.name = "mcpstackGetGateway",
                             .command = "gateways get",
                             .route = "GET /gateways/{gatewayId}",
                             .summary = "Gives a Gateway's URL, linked servers and number of grants.",
                             .need = Need{ObjectType::gateway, Relation::viewer}};

  Result<views::GatewayDetail> run(const Context& context) const {
    return describeGateway(context, TRY(loadGateway(context, gatewayId)));
  }
};

struct CreateGateway {
  static constexpr Spec spec{
      .name = "mcpstackCreateGateway",
      .command = "gateways create",
      .route = "POST /gateways",
      .summary = "Creates a Gateway: one URL and one OAuth sign-in for several servers.",
      .need = Need{ObjectType::organization, Relation::can_build}};
  std::string name;
  std::optional<std::string> description;
  std::optional<std::string> organizationId;
  JSON_FIELDS(name, description, organizationId)

  Result<Plan> plan(const Context& context) const {
    TRY(requireQuota(context, ObjectType::gateway));
    const std::string clean = TRY(cleanName(name));
    Plan plan{"Create the Gateway " + clean};
    addChange(plan, "Name", {}, clean);
    addChange(plan, "Description", {}, description);
    return plan;
  }

  Result<views::GatewayDetail> commit(const Context& context, Transaction& transaction) const {
    const std::string clean = TRY(cleanName(name));
    const store::Gateway gateway{newId("gw"), context.organizationId, clean, description.value_or(""),
                                 context.now};
    store::saveGateway(transaction, gateway);
    return describeGateway(context, gateway);
  }
};

struct UpdateGateway {
  static constexpr Spec spec{.name = "updateGateway",
                             .command = "gateways update",
                             .route = "PATCH /gateways/{gatewayId}",
                             .summary = "Changes a Gateway's name or description. Its URL and grants stay.",
                             .need = Need{ObjectType::gateway, Relation::editor},
                             .audience = Audience::people};
  std::string gatewayId;
  std::optional<std::string> name;
  std::optional<std::string> description;
  JSON_FIELDS(gatewayId, name, description)

  Result<store::Gateway> updated(store::Gateway gateway) const {
    if (!name && !description) return invalid("Give at least one thing to change.");
    if (name) gateway.name = TRY(cleanName(*name));
    if (description) gateway.description = *description;
    return gateway;
  }

  Result<Plan> plan(const Context& context) const {
    const store::Gateway before = TRY(loadGateway(context, gatewayId));
    const store::Gateway after = TRY(updated(before));
    Plan plan{"Update " + before.name};
    addChange(plan, "Name", before.name, after.name);
    addChange(plan, "Description", before.description, after.description);
    return plan;
  }

  Result<views::GatewayDetail> commit(const Context& context, Transaction& transaction) const {
    const store::Gateway before = TRY(loadGateway(context, gatewayId));
    const store::Gateway after = TRY(updated(before));
    store::saveGateway(transaction, after);
    return describeGateway(context, after);
  }
};

struct ListGatewayLinkedServers : Paged {
  static constexpr Spec spec{.name = "mcpstackListGatewayLinkedServers",
                             .command = "gateways servers",
                             .route = "GET /gateways/{gatewayId}/servers",
                             .summary = "Lists the servers attached to a Gateway, with their status.",
                             .need = Need{ObjectType::gateway, Relation::viewer}};
  std::string gatewayId;
  JSON_FIELDS(gatewayId, limit, cursor)

  Result<views::Page<views::ServerSummary>> run(const Context& context) const {
    return pageOf(summarizeServers(context, store::listLinkedServers(context.sql(), gatewayId)));
  }
};

Result<> checkMayRevoke(const Context& context, const store::Grant& grant) {
  const access::Principal& principal = context.caller.principal;
  if (grant.userId == principal.id) return {};
  return principal.require(Relation::editor, {ObjectType::gateway, grant.gatewayId, context.organizationId});
}

views::GrantSummary describeGrant(const Context& context, const store::Grant& grant) {
  const store::GrantStatus status = store::grantStatus(context.sql(), grant, context.now);
  const bool hasEnded = status == store::GrantStatus::expired || status == store::GrantStatus::revoked;
  std::optional<std::string> server;
  if (grant.resourceId != grant.gatewayId) server = store::displayName(context.sql(), grant.resourceId);
  return {.id = grant.id,
          .name = grant.clientName,
          .user = store::findUser(context.sql(), grant.userId).value().email,
          .server = std::move(server),
          .status = status,
          .createdAt = grant.createdAt,
          .renewedAt = grant.renewedAt,
          .canRevoke = !hasEnded && checkMayRevoke(context, grant).has_value()};
}

struct ListGatewayGrants : Paged {
  static constexpr Spec spec{
      .name = "mcpstackListGatewayGrants",
      .command = "grants list",
      .route = "GET /gateways/{gatewayId}/grants",
      .summary = "Lists which users let which MCP clients in through a Gateway, newest first.",
      .need = Need{ObjectType::gateway, Relation::viewer}};
  std::string gatewayId;
  std::optional<store::GrantStatus> status;
  JSON_FIELDS(gatewayId, status, limit, cursor)

  Result<views::Page<views::GrantSummary>> run(const Context& context) const {
    std::vector<views::GrantSummary> grants;
    for (const store::Grant& grant : store::listGrants(context.sql(), gatewayId)) {
      views::GrantSummary summary = describeGrant(context, grant);
      if (!status || summary.status == status) grants.push_back(std::move(summary));
    }
    return pageOf(std::move(grants));
  }
};

struct RevokeGrant {
  static constexpr Spec spec{.name = "revokeGrant",
                             .command = "grants revoke",
                             .route = "DELETE /gateways/{gatewayId}/grants/{grantId}",
                             .summary = "Revokes a grant: your own, or as the Gateway's editor, anyone's.",
                             .need = Need{ObjectType::gateway, Relation::viewer},
                             .audience = Audience::people};
  std::string gatewayId;
  std::string grantId;
  JSON_FIELDS(gatewayId, grantId)

  Result<Plan> plan(const Context& context) const {
    const auto grant = store::findGrant(context.sql(), grantId);
    if (!grant || grant->gatewayId != gatewayId) {
      return fail(Code::not_found, std::format("This Gateway has no grant {}.", quote(grantId)));
    }
    TRY(checkMayRevoke(context, *grant));
    const views::GrantSummary summary = describeGrant(context, *grant);
    Plan plan{std::format("Revoke the grant of {} to {}", summary.user, summary.name)};
    addChange(plan, "Status", std::string(nameOf(summary.status)), "revoked");
    return plan;
  }

  Result<views::Done> commit(const Context& context, Transaction& transaction) const {
    store::revokeGrant(transaction, grantId, context.now);
    return views::Done{grantId};
  }
};

struct GetMcpServerGatewayAttachment : OfServer {
  static constexpr Spec spec{.name = "mcpstackGetMcpServerGatewayAttachment",
                             .command = "servers gateway",
                             .route = "GET /servers/{serverId}/gateway",
                             .summary = "Says which Gateway a server is attached to, if any.",
                             .need = Need{ObjectType::server, Relation::viewer}};

  Result<views::GatewayAttachment> run(const Context& context) const {
    return attachmentOf(context, TRY(loadServer(context, serverId)));
  }
};

// The call that leads back to the attachment that the server has now.
Result<Reversal> restoreAttachment(const Context& context, const std::string& serverId);

struct AttachGatewayToMcpServer {
  static constexpr Spec spec{.name = "mcpstackAttachGatewayToMcpServer",
                             .command = "servers attach",
                             .route = "PUT /servers/{serverId}/gateway",
                             .summary = "Attaches a server to a Gateway, in place of any that it has.",
                             .need = Need{ObjectType::server, Relation::editor},
                             .destructive = true};
  std::string serverId;
  std::string gatewayId;
  JSON_FIELDS(serverId, gatewayId)

  Result<Plan> plan(const Context& context) const {
    const store::Server server = TRY(loadServer(context, serverId));
    const store::Gateway gateway = TRY(loadGateway(context, gatewayId));
    if (gateway.organizationId != server.organizationId) {
      return std::unexpected(access::notFound(ObjectType::gateway, gatewayId));
    }
    // It adds tools to what the Gateway's clients see.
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

  Result<Reversal> reversal(const Context& context) const { return restoreAttachment(context, serverId); }
};

struct DetachGatewayFromMcpServer {
  static constexpr Spec spec{
      .name = "mcpstackDetachGatewayFromMcpServer",
      .command = "servers detach",
      .route = "DELETE /servers/{serverId}/gateway",
      .summary = "Detaches a server from its Gateway. Its own URL keeps working with API keys.",
      .need = Need{ObjectType::server, Relation::editor},
      .destructive = true};
  std::string serverId;
  std::optional<std::string> gatewayId;
  JSON_FIELDS(serverId, gatewayId)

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

  Result<Reversal> reversal(const Context& context) const { return restoreAttachment(context, serverId); }
};

Result<Reversal> restoreAttachment(const Context& context, const std::string& serverId) {
  const store::Server server = TRY(loadServer(context, serverId));
  if (server.gatewayId) return reversalBy(AttachGatewayToMcpServer{serverId, *server.gatewayId});
  return reversalBy(DetachGatewayFromMcpServer{serverId});
}

struct DeleteGateway : OfGateway {
  static constexpr Spec spec{.name = "deleteGateway",
                             .command = "gateways delete",
                             .route = "DELETE /gateways/{gatewayId}",
                             .summary = "Deletes a Gateway and its grants. Its servers stay, detached.",
                             .need = Need{ObjectType::gateway, Relation::admin},
                             .audience = Audience::people};

  Result<Plan> plan(const Context& context) const {
    const store::Gateway gateway = TRY(loadGateway(context, gatewayId));
    Plan plan{"Delete " + gateway.name, {{"Gateway", gateway.name}}, {"Its URL stops answering."}};
    planGatewayDeletion(context, plan, gatewayId);
    planEditorsLoss(context, plan, gatewayId);
    return plan;
  }

  Result<views::Done> commit(const Context& /*context*/, Transaction& transaction) const {
    store::deleteGateway(transaction, gatewayId);
    store::deleteRelationshipsTo(transaction, gatewayId);
    return views::Done{gatewayId};
  }
};

}  // namespace

void declareGatewayOperations(std::vector<Operation>& operations) {
  declareAll<ListGateways, GetGateway, CreateGateway, UpdateGateway, ListGatewayLinkedServers,
             ListGatewayGrants, RevokeGrant, GetMcpServerGatewayAttachment, AttachGatewayToMcpServer,
             DetachGatewayFromMcpServer, DeleteGateway>(operations);
}

}  // namespace mcpstack::operations
