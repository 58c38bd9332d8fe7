#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/dependents.h"
#include "native/store/tables/agent_losses.h"
#include "native/store/tables/servers.h"

namespace mcpstack::operations {

// The agents, the Gateway and the grants that use a server, and the notes that name them in a plan.
class Dependents {
 public:
  Dependents(const Context& context, const store::Server& server);

  [[nodiscard]] const views::ServerDependents& view() const { return view_; }

  void planDeletion(Plan& plan) const;
  // `lost` completes "no longer offers …".
  void planGatewayLoss(Plan& plan, std::string_view lost) const;
  void planToolSwitch(Plan& plan, const std::vector<std::string>& toolNames, bool enabled) const;
  // For a change to every call. `effect` completes "Calls …".
  void planEffect(Plan& plan, std::string_view effect) const;

 private:
  views::ServerDependents view_;
};

// Adds a note for each thing that an agent loses when one of its servers changes.
void planAgentLosses(Plan& plan, const std::vector<store::AgentLoss>& losses);
// Names the servers and the active grants that a Gateway's deletion affects.
void planGatewayDeletion(const Context& context, Plan& plan, const std::string& gatewayId);
// Names the members whose resource grant ends with the resource.
void planEditorsLoss(const Context& context, Plan& plan, const std::string& resourceId);

}  // namespace mcpstack::operations
