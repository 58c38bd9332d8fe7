#include "native/operations/common/dependents.h"

#include <format>
#include <set>

#include "native/operations/common/plans.h"
#include "native/store/tables/gateways.h"
#include "native/store/tables/grants.h"

namespace mcpstack::operations {
namespace {

std::vector<views::DependentAgent> agentsUsing(const Context& context, const std::string& serverId) {
  const store::Sql sql = context.sql();
  std::vector<views::DependentAgent> agents;
  for (const store::NamedResource& named : store::listServerAgents(sql, serverId)) {
    // A built-in server also has the agents of other organizations.
    const auto agent = store::findAgent(sql, named.id);
    if (!agent || agent->organizationId.value_or(context.organizationId) != context.organizationId) continue;
    views::DependentAgent& dependent = agents.emplace_back(named.id, named.name);
    for (const store::AgentTool& tool : store::listAgentTools(sql, named.id)) {
      if (tool.serverId == serverId) dependent.toolNames.push_back(tool.toolName);
    }
  }
  return agents;
}

// If `serverId` is given, the grants that are only for another server are left out.
std::vector<views::DependentGrant> activeGrants(const Context& context, const std::string& gatewayId,
                                                const std::optional<std::string>& serverId) {
  const store::Sql sql = context.sql();
  std::vector<views::DependentGrant> grants;
  for (const store::Grant& grant : store::listGrants(sql, gatewayId)) {
    const bool reaches = !serverId || grant.resourceId == gatewayId || grant.resourceId == serverId;
    if (!reaches || store::grantStatus(sql, grant, context.now) != store::GrantStatus::active) continue;
    grants.push_back({grant.id, grant.clientName, store::findUser(sql, grant.userId).value().email});
  }
  return grants;
}

// Returns text such as "Cursor (ada@example.com), Claude (ben@example.com)".
std::string listGrantNames(const std::vector<views::DependentGrant>& grants) {
  std::vector<std::string> names;
  names.reserve(grants.size());
  for (const views::DependentGrant& grant : grants) {
    names.push_back(std::format("{} ({})", grant.name, grant.user));
  }
  return listNames(names);
}

}  // namespace

Dependents::Dependents(const Context& context, const store::Server& server)
    : view_{agentsUsing(context, server.id)} {
  if (const auto gateway = store::findGateway(context.sql(), server.gatewayId.value_or(""))) {
    view_.gateway = {gateway->id, gateway->name};
    view_.grants = activeGrants(context, gateway->id, server.id);
  }
}

void Dependents::planDeletion(Plan& plan) const {
  for (const views::DependentAgent& agent : view_.agents) {
    plan.notes.push_back(std::format("The agent {} loses this server's tools.", agent.name));
  }
  planGatewayLoss(plan, "this server's tools");
}

void Dependents::planGatewayLoss(Plan& plan, std::string_view lost) const {
  if (!view_.gateway) return;
  std::string note = std::format("{} no longer offers {}.", view_.gateway->name, lost);
  if (!view_.grants.empty()) {
    note += std::format(" That affects these grants: {}.", listGrantNames(view_.grants));
  }
  plan.notes.push_back(std::move(note));
}

void Dependents::planToolSwitch(Plan& plan, const std::vector<std::string>& toolNames, bool enabled) const {
  const std::set<std::string> switched(toolNames.begin(), toolNames.end());
  for (const views::DependentAgent& agent : view_.agents) {
    std::vector<std::string> given = agent.toolNames;
    std::erase_if(given, [&](const std::string& name) { return !switched.contains(name); });
    if (given.empty()) continue;
    plan.notes.push_back(std::format("The agent {} can {} call {}.", agent.name,
                                     enabled ? "now" : "no longer", listNames(given)));
  }
  if (!enabled && !toolNames.empty()) planGatewayLoss(plan, listNames(toolNames));
}

void Dependents::planEffect(Plan& plan, std::string_view effect) const {
  std::vector<std::string> callers;
  callers.reserve(view_.agents.size() + 1);
  for (const views::DependentAgent& agent : view_.agents) {
    callers.push_back("the agent " + agent.name);
  }
  if (view_.gateway) callers.push_back(view_.gateway->name);

  std::string note = std::format("Calls {}.", effect);
  if (!callers.empty()) note += " That affects " + listNames(callers);
  if (!view_.grants.empty()) note += " and these grants: " + listGrantNames(view_.grants);
  plan.notes.push_back(callers.empty() ? note : note + ".");
}

void planAgentLosses(Plan& plan, const std::vector<store::AgentLoss>& losses) {
  for (const auto& [agent, removed, unconfirmed, endsTrust] : losses) {
    if (!removed.empty()) {
      plan.notes.push_back(std::format("The agent {} loses {}.", agent.name, listNames(removed)));
    }
    if (!unconfirmed.empty()) {
      plan.notes.push_back(
          std::format("The agent {} loses its confirmed reads of {}. They need approval, and are closed to "
                      "anonymous visitors, until an editor confirms them again.",
                      agent.name, listNames(unconfirmed)));
    }
    if (endsTrust) {
      plan.notes.push_back(std::format(
          "The agent {} no longer trusts this server with its data, since the host changes.", agent.name));
    }
  }
}

void planGatewayDeletion(const Context& context, Plan& plan, const std::string& gatewayId) {
  std::vector<std::string> servers;
  for (const store::Server& server : store::listLinkedServers(context.sql(), gatewayId)) {
    servers.push_back(server.name);
  }
  if (!servers.empty()) {
    plan.notes.push_back(std::format("These servers stay, detached: {}.", listNames(servers)));
  }
  if (const auto grants = activeGrants(context, gatewayId, std::nullopt); !grants.empty()) {
    plan.notes.push_back(std::format("These grants end: {}.", listGrantNames(grants)));
  }
}

void planResourceGrantLoss(const Context& context, Plan& plan, const std::string& resourceId) {
  std::vector<std::string> editors;
  for (const store::Relationship& held : store::relationshipsIn(context.sql(), context.organizationId)) {
    if (held.objectId != resourceId) continue;
    if (const auto user = store::findUser(context.sql(), held.subject)) editors.push_back(user->email);
  }
  if (editors.empty()) return;
  plan.notes.push_back(std::format("The resource grant to edit it ends for {}.", listNames(editors)));
}

}  // namespace mcpstack::operations
