#include "native/operations/views/overviews.h"

#include "native/operations/common/resources.h"
#include "native/operations/common/targets.h"
#include "native/operations/framework/declare.h"
#include "native/operations/framework/paging.h"
#include "native/store/tables/agents.h"
#include "native/store/tables/deployments.h"
#include "native/store/tables/gateways.h"
#include "native/store/tables/grants.h"

// Reads across all of an organization's resources, so that a page need not ask about each.
namespace mcpstack::operations {
namespace {

struct ListDeployments : Paged {
  static constexpr Spec spec{.name = "listDeployments",
                             .command = "dashboard deployments",
                             .route = "GET /deployments",
                             .summary = "Lists the deployments of all servers, newest first.",
                             .permission = Permission{ObjectType::organization, Relation::viewer},
                             .audience = Audience::people};
  ARGUMENT(std::optional<std::string>, organizationId, common::organizationId);
  ARGUMENT(std::optional<store::DeploymentStatus>, status, common::status);
  ARGUMENT(std::optional<TimeRange>, range, common::range);
  ARGUMENT_LIST(organizationId, status, range, limit, cursor);

  Result<views::Page<store::ServerDeployment>> run(const Context& context) const {
    return history(range, context.now, [&](const store::Slice& slice) {
      return store::listDeploymentsIn(context.sql(), context.organizationId, status, slice);
    });
  }
};

struct ListResources : PagedOrganizationTarget {
  static constexpr Spec spec{.name = "listResources",
                             .command = "dashboard resources",
                             .route = "GET /resources",
                             .summary = "Lists the names of servers, agents and Gateways.",
                             .permission = Permission{ObjectType::organization, Relation::viewer},
                             .audience = Audience::people};

  Result<views::Page<views::Resource>> run(const Context& context) const {
    return pageOf(resourcesOf(context));
  }
};

struct ListAgentExposure : PagedOrganizationTarget {
  static constexpr Spec spec{
      .name = "listAgentExposure",
      .command = "agents exposure",
      .route = "GET /agent-exposure",
      .summary = "Lists each agent's allowed origins, token issuer and number of public tools.",
      .permission = Permission{ObjectType::organization, Relation::viewer},
      .audience = Audience::people};

  Result<views::Page<views::AgentExposure>> run(const Context& context) const {
    const store::Sql sql = context.sql();
    std::vector<views::AgentExposure> exposures;
    for (const store::Agent& agent : store::listAgents(sql, context.organizationId)) {
      if (!agent.organizationId) continue;
      views::AgentExposure& exposure = exposures.emplace_back(agent.id, agent.name, agent.allowedOrigins);
      if (agent.appAuth) {
        exposure.issuer = agent.appAuth->issuer;
        exposure.requireToken = agent.appAuth->required;
      }
      exposure.publicToolCount = std::ranges::count(store::listAgentTools(sql, agent.id),
                                                    store::ToolAccess::open, &store::AgentTool::access);
    }
    return pageOf(std::move(exposures));
  }
};

struct ListOwnGrants : Paged {
  static constexpr Spec spec{.name = "listOwnGrants",
                             .command = "account grants",
                             .route = "GET /me/grants",
                             .summary = "Lists the MCP clients that may act for the caller.",
                             .audience = Audience::people};
  ARGUMENT_LIST(limit, cursor);

  Result<views::Page<views::OwnGrant>> run(const Context& context) const {
    const store::Sql sql = context.sql();
    std::vector<views::OwnGrant> grants;
    for (const store::Grant& grant :
         store::listGrantsWithTokens(sql, context.caller.principal.id, context.now)) {
      const auto gateway = store::findGateway(sql, grant.gatewayId);
      if (!gateway || store::grantStatus(sql, grant, context.now) != store::GrantStatus::active) continue;
      grants.push_back({grant.id, grant.clientName, gateway->id, gateway->name, grant.renewedAt});
    }
    return pageOf(std::move(grants));
  }
};

}  // namespace

void declareOverviewOperations(std::vector<Operation>& operations) {
  declareAll<ListDeployments, ListResources, ListAgentExposure, ListOwnGrants>(operations);
}

}  // namespace mcpstack::operations
