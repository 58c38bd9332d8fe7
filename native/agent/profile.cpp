#include "native/agent/profile.h"

#include "shared/core/schema.h"

namespace mcpstack::agent {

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
