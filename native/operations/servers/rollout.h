#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/servers.h"

namespace mcpstack::operations {

// The names of the tools that a new revision adds, changes and removes.
struct ToolChanges {
  std::vector<std::string> added;
  std::vector<std::string> changed;
  std::vector<std::string> removed;
  // Among the changed: enabled before, but now another write or unsupported.
  std::vector<std::string> switchedOff;
  // Among the added: reads that were disabled in an earlier revision, or under another name.
  std::vector<std::string> keptOff;
};

// One deployment in progress: it builds a revision from a spec or an upstream's tool list, and then stores
// either that or its failure.
class Rollout {
 public:
  explicit Rollout(store::DeploymentKind kind) : kind_(kind) {}

  // Uses the network, unless `specText` is given.
  Result<> build(const Context& context, const store::Server& server,
                 const std::optional<std::string>& specText);

  // The server as it will be.
  [[nodiscard]] store::Server applyTo(const store::Server& server) const;
  [[nodiscard]] ToolChanges compareWith(const store::Sql& sql, const std::string& serverId) const;
  // Of everything that the revision is made from.
  [[nodiscard]] std::string contentDigest() const;
  [[nodiscard]] const std::string& apiTitle() const { return apiTitle_; }
  [[nodiscard]] const std::vector<store::ServerTool>& tools() const { return tools_; }

  // `server` comes from applyTo.
  views::ServerDeployed publish(const Context& context, Transaction& transaction, store::Server server) const;
  void recordFailure(const Context& context, const std::string& serverId, const Error& error) const;

 private:
  Result<> buildFromSpec(const Context& context, const store::Server& server,
                         const std::optional<std::string>& specText);
  Result<> buildFromUpstream(const Context& context, const store::Server& server);
  void note(const Context& context, store::LogLevel level, std::string message);
  void record(const Context& context, Transaction& transaction, store::Deployment deployment) const;

  store::DeploymentKind kind_;
  Stopwatch stopwatch_;
  std::vector<store::DeploymentLog> logs_;

  std::vector<store::ServerTool> tools_;
  std::string specDigest_;
  std::string apiTitle_;
  std::optional<std::string> specFormat_;
  std::optional<std::string> specBaseUrl_;
};

}  // namespace mcpstack::operations
