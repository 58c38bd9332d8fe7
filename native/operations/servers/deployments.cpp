#include "native/operations/common/targets.h"
#include "native/operations/framework/declare.h"
#include "native/operations/servers/server_views.h"

namespace mcpstack::operations {
namespace {

struct GetMcpServerDeployment : ServerTarget {
  static constexpr Spec spec{
      .name = "mcpstackGetMcpServerDeployment",
      .command = "deployments get",
      .route = "GET /servers/{serverId}/deployment",
      .summary = "Gives the revision that is serving, and how the latest deployment went.",
      .permission = Permission{ObjectType::server, Relation::viewer}};

  Result<views::DeploymentState> run(const Context& context) const {
    const store::Server server = TRY(loadServer(context, serverId));
    return views::DeploymentState{serverId, server.name, context.mcpUrl(serverId), server.revision,
                                  store::findLatestDeployment(context.sql(), serverId)};
  }
};

struct GetMcpServerDeploymentLogs : Paged {
  static constexpr Spec spec{.name = "mcpstackGetMcpServerDeploymentLogs",
                             .command = "deployments logs",
                             .route = "GET /servers/{serverId}/deployment/logs",
                             .summary = "Lists the log lines of a server's deployments, newest first.",
                             .permission = Permission{ObjectType::server, Relation::viewer}};
  ARGUMENT(std::string, serverId, common::serverId);
  ARGUMENT(std::optional<std::int64_t>, deploymentId,
           {.description = "Only this deployment operation's lines."});
  ARGUMENT(std::optional<TimeRange>, range, common::range);
  ARGUMENT_LIST(serverId, deploymentId, range, limit, cursor);

  Result<views::Page<store::DeploymentLog>> run(const Context& context) const {
    return history(range, context.now, [&](const store::Slice& slice) {
      return store::listDeploymentLogs(context.sql(), serverId, deploymentId, slice);
    });
  }
};

struct ListMcpServerDeploymentOperations : Paged {
  static constexpr Spec spec{.name = "mcpstackListMcpServerDeploymentOperations",
                             .command = "deployments list",
                             .route = "GET /servers/{serverId}/deployment/operations",
                             .summary = "Lists a server's deployments and their outcomes, newest first.",
                             .permission = Permission{ObjectType::server, Relation::viewer}};
  ARGUMENT(std::string, serverId, common::serverId);
  ARGUMENT(std::optional<store::DeploymentStatus>, status, common::status);
  ARGUMENT(std::optional<TimeRange>, range, common::range);
  ARGUMENT_LIST(serverId, status, range, limit, cursor);

  Result<views::Page<store::Deployment>> run(const Context& context) const {
    return history(range, context.now, [&](const store::Slice& slice) {
      return store::listDeployments(context.sql(), serverId, status, slice);
    });
  }
};

}  // namespace

void declareDeploymentOperations(std::vector<Operation>& operations) {
  declareAll<GetMcpServerDeployment, GetMcpServerDeploymentLogs, ListMcpServerDeploymentOperations>(
      operations);
}

}  // namespace mcpstack::operations
