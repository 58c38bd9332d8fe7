#include "native/operations/views/overviews.h"

#include "native/operations/declare.h"
#include "native/operations/paging.h"
#include "native/operations/resources.h"
#include "native/operations/summaries.h"
#include "native/operations/targets.h"
#include "native/store/agents.h"

// Reads across all of an organization's resources, so that a page need not ask about each.
namespace mcpstack::operations {
namespace {

constexpr Need anyMember{ObjectType::organization, Relation::viewer};

// Merges each server's history, newest first. `read` takes a server and a store::Slice.
template <class Read>
auto mergeHistories(const Context& context, store::Slice slice, Read read) {
  std::invoke_result_t<Read, store::Server, store::Slice> merged;
  for (const store::Server& server : store::listServers(context.sql(), context.organizationId)) {
    std::ranges::move(read(server, slice), std::back_inserter(merged));
    std::ranges::sort(merged, std::greater(), [](const auto& row) { return std::pair(row.at, row.id); });
    if (std::ssize(merged) < slice.limit) continue;
    // The page is full, so only newer rows can still get into it.
    merged.resize(static_cast<std::size_t>(slice.limit));
    slice.since = merged.back().at;
  }
  return merged;
}

struct ListRequestLogs : Paged {
  static constexpr Spec spec{
      .name = "listRequestLogs",
      .command = "dashboard logs",
      .route = "GET /logs",
      .summary = "Lists the tool calls to all of the organization's own servers, newest first.",
      .need = anyMember,
      .audience = Audience::people};
  std::optional<std::string> organizationId;
  std::optional<store::RequestStatus> status;
  std::optional<TimeRange> range;
  JSON_FIELDS(organizationId, status, range, limit, cursor)

  Result<views::Page<store::RequestLog>> run(const Context& context) const {
    context.services.logger.flush();
    const auto logsOf = [&](const store::Server& server, const store::Slice& slice) {
      if (!server.organizationId) return std::vector<store::RequestLog>();
      const store::RequestFilter filter{
          .organizationId = context.organizationId, .serverId = server.id, .status = status};
      return store::listRequestLogs(context.sql(), filter, slice);
    };
    return history(range, context.now,
                   [&](const store::Slice& slice) { return mergeHistories(context, slice, logsOf); });
  }
};

struct ListDeployments : Paged {
  static constexpr Spec spec{.name = "listDeployments",
                             .command = "dashboard deployments",
                             .route = "GET /deployments",
                             .summary = "Lists the deployments of all servers, newest first.",
                             .need = anyMember,
                             .audience = Audience::people};
  std::optional<std::string> organizationId;
  std::optional<store::DeploymentStatus> status;
  std::optional<TimeRange> range;
  JSON_FIELDS(organizationId, status, range, limit, cursor)

  Result<views::Page<store::ServerDeployment>> run(const Context& context) const {
    return history(range, context.now, [&](const store::Slice& slice) {
      return store::listDeploymentsIn(context.sql(), context.organizationId, status, slice);
    });
  }
};

struct GetModelUsage {
  static constexpr Spec spec{
      .name = "getModelUsage",
      .command = "dashboard usage",
      .route = "GET /usage",
      .summary = "Gives all agents' model calls, tokens and cost: by day, agent and user.",
      .need = anyMember,
      .audience = Audience::people};
  std::optional<std::string> organizationId;
  std::optional<TimeRange> range;
  JSON_FIELDS(organizationId, range)

  Result<views::ModelUsage> run(const Context& context) const {
    const TimeRange span = range.value_or(TimeRange::month);
    const store::UsageFilter filter{.organizationId = context.organizationId,
                                    .since = store::Window::of(span, context.now).start};
    return views::ModelUsage{.range = span,
                             .since = filter.since,
                             .totals = spendOf(context, store::totalUsage(context.sql(), filter)),
                             .byDay = spendBy(context, filter, store::UsageGrouping::day),
                             .byAgent = spendBy(context, filter, store::UsageGrouping::agent),
                             .byUser = spendBy(context, filter, store::UsageGrouping::user)};
  }
};

struct ListResources : PageOfOrganization {
  static constexpr Spec spec{.name = "listResources",
                             .command = "dashboard resources",
                             .route = "GET /resources",
                             .summary = "Lists the names of servers, agents and Gateways.",
                             .need = anyMember,
                             .audience = Audience::people};

  Result<views::Page<views::Resource>> run(const Context& context) const {
    return pageOf(resourcesOf(context));
  }
};

struct ListAgentExposure : PageOfOrganization {
  static constexpr Spec spec{
      .name = "listAgentExposure",
      .command = "agents exposure",
      .route = "GET /agent-exposure",
      .summary = "Lists each agent's allowed origins, token issuer and number of public tools.",
      .need = anyMember,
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
  JSON_FIELDS(limit, cursor)

  Result<views::Page<views::OwnGrant>> run(const Context& context) const {
    const store::Sql sql = context.sql();
    std::vector<views::OwnGrant> grants;
    for (const std::string& id : store::activeGrantIdsOf(sql, context.caller.principal.id, context.now)) {
      const auto grant = store::findGrant(sql, id);
      const auto gateway = grant ? store::findGateway(sql, grant->gatewayId) : std::nullopt;
      if (gateway) grants.push_back({id, grant->clientName, gateway->id, gateway->name, grant->renewedAt});
    }
    return pageOf(std::move(grants));
  }
};

}  // namespace

void declareOverviewOperations(std::vector<Operation>& operations) {
  declareAll<ListRequestLogs, ListDeployments, GetModelUsage, ListResources, ListAgentExposure,
             ListOwnGrants>(operations);
}

}  // namespace mcpstack::operations
