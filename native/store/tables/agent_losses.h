#pragma once

#include "native/store/tables/agents.h"
#include "native/store/tables/server_tools.h"

// An editor confirms a tool as a read for its method, path and read-only hint, and trusts a server for its
// origin. When any of those changes, agents lose the confirmation or the trust.
namespace mcpstack::store {

// What a change of a server takes from one agent. The lists hold tool names.
struct AgentLoss {
  NamedResource agent;
  std::vector<std::string> removed;
  // Confirmed reads that need approval again.
  std::vector<std::string> unconfirmed;
  bool endsTrust = false;
};

// Works out what agents would lose if the stored server and its tools were replaced by these.
std::vector<AgentLoss> predictAgentLosses(const Sql& sql, const Server& server,
                                          const std::vector<ToolSummary>& tools);
// Takes from agents what predictAgentLosses reports. Call it before the server's change is stored.
void applyAgentLosses(Transaction& transaction, const Server& server, const std::vector<ToolSummary>& tools);

}  // namespace mcpstack::store
