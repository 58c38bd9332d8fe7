#include "native/store/agents.h"

namespace mcpstack::store {

std::optional<Agent> findAgent(const Sql& sql, std::string_view id) {
  return sql.find<Agent>("agents WHERE id = ?", id);
}

std::vector<Agent> listAgents(const Sql& sql, std::string_view organizationId) {
  return sql.list<Agent>(
      "agents WHERE organizationId = ? OR organizationId IS NULL ORDER BY organizationId IS NULL, rowid",
      organizationId);
}

std::int64_t countAgents(const Sql& sql, std::string_view organizationId) {
  return sql.number("SELECT count(*) FROM agents WHERE organizationId = ?", organizationId);
}

void saveAgent(Transaction& transaction, Agent& agent, Instant now) {
  if (++agent.version == 1) agent.createdAt = now;
  agent.updatedAt = now;
  transaction.save("agents", agent);
}

void deleteAgent(Transaction& transaction, std::string_view id) {
  transaction.run("DELETE FROM agents WHERE id = ?", id);
}

std::vector<NamedResource> listAgentServers(const Sql& sql, std::string_view agentId) {
  return sql.list<NamedResource>(
      "servers WHERE id IN (SELECT serverId FROM agentServers WHERE agentId = ?) ORDER BY rowid", agentId);
}

void setAgentServers(Transaction& transaction, std::string_view agentId,
                     const std::vector<std::string>& serverIds) {
  transaction.run("DELETE FROM agentServers WHERE agentId = ?", agentId);
  for (const std::string& serverId : serverIds) {
    transaction.run("INSERT OR IGNORE INTO agentServers VALUES (?, ?)", agentId, serverId);
  }
}

}  // namespace mcpstack::store
