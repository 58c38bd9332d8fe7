#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/agents.h"

// Which servers and tools an agent is given, and who may give them.
namespace mcpstack::operations {

struct ToolSelection {
  std::vector<std::string> serverIds;
  std::vector<store::AgentTool> tools;
  std::vector<std::string> trustedServerIds;
};

ToolSelection selectionOf(const store::Sql& sql, std::string_view agentId);

// Applies the arguments `serverIds` and `tools` to a selection. `tools` replaces the whole list, and adds the
// tools' servers unless `serverIds` is given too. Without `tools`, a new server comes with its enabled tools,
// and only built-in ones count as confirmed reads.
Result<ToolSelection> changeSelection(const Context& context, const ToolSelection& before,
                                      const std::optional<std::vector<std::string>>& serverIds,
                                      const std::optional<std::vector<store::AgentTool>>& tools);

// Adds the differences to the plan. Fails if the caller may not make one of them.
Result<> planSelection(const Context& context, const ToolSelection& before, const ToolSelection& after,
                       Plan& plan);

// Returns the servers' names, sorted and joined with commas.
std::string serverNames(const Context& context, const std::vector<std::string>& serverIds);

// Returns whether `after` has a public tool that is not public in `before`.
bool publishesTools(const ToolSelection& before, const ToolSelection& after);

std::vector<views::AgentTool> describeAgentTools(const Context& context, std::string_view agentId);

}  // namespace mcpstack::operations
