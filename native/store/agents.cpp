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

std::string supportOrganizationId(const Sql& sql) {
  return sql.first<std::string>("SELECT id FROM organizations ORDER BY createdAt, id").value_or("");
}

std::vector<NamedResource> listAgentServers(const Sql& sql, std::string_view agentId) {
  return sql.list<NamedResource>(
      "servers WHERE id IN (SELECT serverId FROM agentServers WHERE agentId = ?) ORDER BY rowid", agentId);
}

void setAgentServers(Transaction& transaction, std::string_view agentId,
                     const std::vector<std::string>& serverIds) {
  transaction.run(
      "DELETE FROM agentServers WHERE agentId = ? AND serverId NOT IN (SELECT value FROM json_each(?))",
      agentId, serverIds);
  for (const std::string& serverId : serverIds) {
    transaction.run("INSERT OR IGNORE INTO agentServers VALUES (?, ?)", agentId, serverId);
  }
}

std::vector<AgentTool> listAgentTools(const Sql& sql, std::string_view agentId) {
  return sql.list<AgentTool>("agentTools WHERE agentId = ? ORDER BY rowid", agentId);
}

std::optional<AgentTool> findAgentTool(const Sql& sql, std::string_view agentId, std::string_view serverId,
                                       std::string_view toolName) {
  return sql.find<AgentTool>("agentTools WHERE agentId = ? AND serverId = ? AND toolName = ?", agentId,
                             serverId, toolName);
}

void setAgentTools(Transaction& transaction, std::string_view agentId, const std::vector<AgentTool>& tools) {
  transaction.run("DELETE FROM agentTools WHERE agentId = ?", agentId);
  for (const AgentTool& tool : tools) {
    transaction.run(
        "INSERT INTO agentTools VALUES (?1, ?2, ?3, ?4, "
        "(SELECT signature FROM toolSignatures WHERE serverId = ?2 AND name = ?3))",
        agentId, tool.serverId, tool.toolName, tool.access);
  }
}

void reviewAgentTools(Transaction& transaction, std::string_view serverId) {
  // Otherwise an older approval, or an Undo, could give the agent its confirmations back.
  transaction.run(
      "UPDATE agents SET version = version + 1 WHERE id IN (SELECT agentId FROM agentTools "
      "WHERE serverId = ?1 AND access != 'write' AND "
      "signature IS NOT (SELECT signature FROM toolSignatures WHERE serverId = ?1 AND name = toolName))",
      serverId);
  transaction.run(
      "DELETE FROM agentTools WHERE serverId = ?1 AND "
      "toolName NOT IN (SELECT name FROM serverTools WHERE serverId = ?1)",
      serverId);
  transaction.run(
      "UPDATE agentTools SET access = 'write' WHERE serverId = ?1 AND "
      "signature IS NOT (SELECT signature FROM toolSignatures WHERE serverId = ?1 AND name = toolName)",
      serverId);
}

}  // namespace mcpstack::store
