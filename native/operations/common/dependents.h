#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/dependents.h"
#include "native/store/tables/agent_losses.h"
#include "native/store/tables/servers.h"

namespace mcpstack::operations {

// Finds the agents, the Gateway and the grants that use a server, and adds notes about them to a plan.
class Dependents {
 public:
  Dependents(const Context& context, const store::Server& server);

  [[nodiscard]] const views::ServerDependents& view() const { return view_; }

  void planDeletion(Plan& plan) const;
  // Notes that the server's Gateway loses something. `lost` completes the sentence "GATEWAY no longer offers
  // …".
  void planGatewayLoss(Plan& plan, std::string_view lost) const;
  void planToolSwitch(Plan& plan, const std::vector<std::string>& toolNames, bool enabled) const;
  // Notes a change that affects every call to the server. `effect` completes the sentence "Calls …".
  void planEffect(Plan& plan, std::string_view effect) const;

 private:
  views::ServerDependents view_;
};

// Adds a note for each thing that an agent loses when one of its servers changes.
void planAgentLosses(Plan& plan, const std::vector<store::AgentLoss>& losses);
// Adds notes that name the servers and active grants that a Gateway's deletion affects.
void planGatewayDeletion(const Context& context, Plan& plan, const std::string& gatewayId);
// Adds a note that names the members whose resource grant ends when the resource is deleted.
void planResourceGrantLoss(const Context& context, Plan& plan, const std::string& resourceId);

}  // namespace mcpstack::operations
