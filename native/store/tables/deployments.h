#pragma once

#include "native/store/engine/paging.h"
#include "native/store/engine/sql.h"

namespace mcpstack::store {

NAMED_ENUM(DeploymentKind, create, refresh)
NAMED_ENUM(DeploymentStatus, succeeded, failed)
NAMED_ENUM(LogLevel, info, warning, error)

// One attempt to turn a spec, or an upstream's tool list, into a revision.
struct Deployment {
  std::optional<std::int64_t> id;
  std::string serverId;
  DeploymentKind kind = DeploymentKind::create;
  DeploymentStatus status = DeploymentStatus::succeeded;
  // The revision that the deployment produced. It is absent if the deployment failed.
  std::optional<std::int64_t> revision;
  // What the deployment changed, or why it failed.
  std::string summary;
  std::string actor;
  Instant at;
  double durationMs = 0;
  JSON_FIELDS(id, serverId, kind, status, revision, summary, actor, at, durationMs)
};

struct ServerDeployment : Deployment {
  std::string serverName;
  JSON_FIELDS(id, serverId, serverName, kind, status, revision, summary, actor, at, durationMs)
};

struct DeploymentLog {
  std::optional<std::int64_t> id;
  std::string serverId;
  std::int64_t deploymentId = 0;
  Instant at;
  LogLevel level = LogLevel::info;
  std::string message;
  JSON_FIELDS(id, serverId, deploymentId, at, level, message)
};

void addDeployment(Transaction& transaction, const Deployment& deployment, std::vector<DeploymentLog> logs);
std::optional<Deployment> findLatestDeployment(const Sql& sql, std::string_view serverId);
std::vector<Deployment> listDeployments(const Sql& sql, std::string_view serverId,
                                        std::optional<DeploymentStatus> status, const Slice& slice);
// Lists the deployments of all of an organization's servers, newest first.
std::vector<ServerDeployment> listDeploymentsIn(const Sql& sql, std::string_view organizationId,
                                                std::optional<DeploymentStatus> status, const Slice& slice);
std::vector<DeploymentLog> listDeploymentLogs(const Sql& sql, std::string_view serverId,
                                              std::optional<std::int64_t> deploymentId, const Slice& slice);

}  // namespace mcpstack::store
