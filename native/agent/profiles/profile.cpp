#include "native/agent/profiles/profile.h"

#include "shared/core/schema.h"

namespace mcpstack::agent {

Json Profile::pageContext(const PageInput& page, const access::Caller& caller, Instant now) const {
  Json context = describePage(page.appContext, caller, now);
  for (const auto [key, value] : page.otherContext.members()) {
    context.add(key, value);
  }
  // The built-in agents have the same frontend tools on every page.
  if (kind() != models::AgentKind::customer || page.frontendTools.empty()) return context;
  Json names;
  for (const Tool& tool : page.frontendTools) {
    names.push(tool.name);
  }
  return context.add(models::frontendToolsKey, std::move(names));
}

Result<> Profile::checkFrontendCall(const Tool& tool, JsonView arguments) const {
  return validate(Json::literal(tool.inputSchema), arguments);
}

Result<std::unique_ptr<Profile>> loadProfile(const store::Sql& sql, const access::Caller& caller,
                                             const std::string& agentId, const SupportSettings& support) {
  std::optional<store::Agent> agent = store::findAgent(sql, agentId);
  if (!agent || (caller.visitor && caller.visitor->agentId != agentId)) {
    return std::unexpected(access::notFound(access::ObjectType::agent, agentId));
  }
  if (!caller.visitor) {
    TRY(caller.principal.require(access::Relation::viewer,
                                 access::objectOf(access::ObjectType::agent, *agent, caller.organizationId)));
  }
  if (agentId == store::operatorAgentId) return operatorProfile(*std::move(agent));
  if (agentId == store::supportAgentId) return supportProfile(*std::move(agent), support);
  return customerProfile(sql, *std::move(agent), support.docsUrl);
}

}  // namespace mcpstack::agent
