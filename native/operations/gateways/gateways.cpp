#include "native/operations/common/checks.h"
#include "native/operations/common/dependents.h"
#include "native/operations/common/plans.h"
#include "native/operations/common/targets.h"
#include "native/operations/framework/declare.h"
#include "native/operations/framework/paging.h"
#include "native/operations/gateways/gateway_views.h"
#include "native/operations/servers/server_views.h"
#include "native/operations/views/done.h"

namespace mcpstack::operations {
namespace {

struct ListGateways : PagedOrganizationTarget {
  static constexpr Spec spec{.name = "mcpstackListGateways",
                             .command = "gateways list",
                             .route = "GET /gateways",
                             .summary = "Lists Gateways with their linked servers.",
                             .permission = Permission{ObjectType::organization, Relation::viewer}};

  Result<views::Page<views::GatewayDetail>> run(const Context& context) const {
    std::vector<views::GatewayDetail> gateways;
    for (const store::Gateway& gateway : store::listGateways(context.sql(), context.organizationId)) {
      gateways.push_back(describeGateway(context, gateway));
    }
    return pageOf(std::move(gateways));
  }
};

struct GetGateway : GatewayTarget {
  static constexpr Spec spec{.name = "mcpstackGetGateway",
                             .command = "gateways get",
                             .route = "GET /gateways/{gatewayId}",
                             .summary = "Gives a Gateway's URL, linked servers and number of grants.",
                             .permission = Permission{ObjectType::gateway, Relation::viewer}};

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
      .permission = Permission{ObjectType::organization, Relation::can_build}};
  ARGUMENT(std::string, name, common::name);
  ARGUMENT(std::optional<std::string>, description, common::description);
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT_LIST(name, description, organizationId);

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
                             .permission = Permission{ObjectType::gateway, Relation::editor},
                             .audience = Audience::people};
  ARGUMENT(std::string, gatewayId, common::gatewayId);
  ARGUMENT(std::optional<std::string>, name, common::name);
  ARGUMENT(std::optional<std::string>, description, common::description);
  ARGUMENT_LIST(gatewayId, name, description);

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
                             .permission = Permission{ObjectType::gateway, Relation::viewer}};
  ARGUMENT(std::string, gatewayId, common::gatewayId);
  ARGUMENT_LIST(gatewayId, limit, cursor);

  Result<views::Page<views::ServerSummary>> run(const Context& context) const {
    return pageOf(summarizeServers(context, store::listLinkedServers(context.sql(), gatewayId)));
  }
};

struct DeleteGateway : GatewayTarget {
  static constexpr Spec spec{.name = "deleteGateway",
                             .command = "gateways delete",
                             .route = "DELETE /gateways/{gatewayId}",
                             .summary = "Deletes a Gateway and its grants. Its servers stay, detached.",
                             .permission = Permission{ObjectType::gateway, Relation::admin},
                             .audience = Audience::people};

  Result<Plan> plan(const Context& context) const {
    const store::Gateway gateway = TRY(loadGateway(context, gatewayId));
    Plan plan{"Delete " + gateway.name, {{"Gateway", gateway.name}}, {"Its URL stops answering."}};
    planGatewayDeletion(context, plan, gatewayId);
    planResourceGrantLoss(context, plan, gatewayId);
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
  declareAll<ListGateways, GetGateway, CreateGateway, UpdateGateway, ListGatewayLinkedServers, DeleteGateway>(
      operations);
}

}  // namespace mcpstack::operations
