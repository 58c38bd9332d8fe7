#pragma once

#include "native/store/tables/agents.h"
#include "native/store/tables/servers.h"

// An editor confirms a read by its method, its path and its read-only hint. The confirmation ends with them.
// Likewise, an editor's trust in a server ends with its origin.
namespace mcpstack::store {

// What a change of a server takes from one agent. The lists hold tool names.
struct AgentLoss {
  NamedResource agent;
  std::vector<std::string> removed;
  // Reads that become writes again.
  std::vector<std::string> unconfirmed;
  bool endsTrust = false;
};

// Compares the stored server and its tools with what they are about to be.
std::vector<AgentLoss> foreseeAgentLosses(const Sql& sql, const Server& server,
                                          const std::vector<ToolSummary>& tools);
// Call it before the change is stored.
void applyAgentLosses(Transaction& transaction, const Server& server, const std::vector<ToolSummary>& tools);

}  // namespace mcpstack::store
