#include "native/store/agent_losses.h"

#include <unordered_map>

namespace mcpstack::store {
namespace {

// Only what follows the host, so that a move from staging to production keeps the confirmations.
std::string pathOf(const Server& server) {
  const std::string address = server.address().value_or("");
  const std::size_t path = address.find('/', std::string_view("https://").size());
  return path == std::string::npos ? "" : address.substr(path);
}

std::unordered_map<std::string, std::string> signaturesOf(const Server& server,
                                                          const std::vector<ToolSummary>& tools) {
  const std::string basePath = pathOf(server);
  std::unordered_map<std::string, std::string> signatures;
  for (const ToolSummary& tool : tools) {
    signatures[tool.name] =
        Json::array({toJson(tool.method), basePath, toJson(tool.path), tool.readOnly}).dump();
  }
  return signatures;
}

}  // namespace

std::vector<AgentLoss> foreseeAgentLosses(const Sql& sql, const Server& server,
                                          const std::vector<ToolSummary>& tools) {
  const std::vector<NamedResource> agents = listServerAgents(sql, server.id);
  const std::optional<Server> stored = findServer(sql, server.id);
  if (!stored || agents.empty()) return {};
  auto before = signaturesOf(*stored, listToolSummaries(sql, server.id));
  const auto after = signaturesOf(server, tools);

  std::vector<AgentLoss> losses;
  for (const NamedResource& agent : agents) {
    AgentLoss loss{agent};
    for (const AgentTool& given : listAgentTools(sql, agent.id)) {
      if (given.serverId != server.id) continue;
      const auto signature = after.find(given.toolName);
      if (signature == after.end()) {
        loss.removed.push_back(given.toolName);
      } else if (given.access != ToolAccess::write && signature->second != before[given.toolName]) {
        loss.unconfirmed.push_back(given.toolName);
      }
    }
    if (!loss.removed.empty() || !loss.unconfirmed.empty()) losses.push_back(std::move(loss));
  }
  return losses;
}

void applyAgentLosses(Transaction& transaction, const Server& server, const std::vector<ToolSummary>& tools) {
  const std::string listed =
      " WHERE agentId = ? AND serverId = ? AND toolName IN (SELECT value FROM json_each(?))";
  for (const AgentLoss& loss : foreseeAgentLosses(transaction, server, tools)) {
    const std::string& agentId = loss.agent.id;
    transaction.run("DELETE FROM agentTools" + listed, agentId, server.id, loss.removed);
    transaction.run("UPDATE agentTools SET access = 'write'" + listed, agentId, server.id, loss.unconfirmed);
    // Otherwise an older approval, or an Undo, could give the agent its confirmations back.
    transaction.run("UPDATE agents SET version = version + 1 WHERE id = ?", agentId);
  }
}

}  // namespace mcpstack::store
