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

// `tools` is the whole list, and brings its servers unless `serverIds` says which they are. Without `tools`,
// a new server brings those that are enabled, none of them confirmed as a read.
Result<ToolSelection> changeSelection(const Context& context, const ToolSelection& before,
                                      const std::optional<std::vector<std::string>>& serverIds,
                                      const std::optional<std::vector<store::AgentTool>>& tools);

// Lists the differences, and refuses those that the caller may not make.
Result<> planSelection(const Context& context, const ToolSelection& before, const ToolSelection& after,
                       Plan& plan);

// Sorted, with commas.
std::string serverNames(const Context& context, const std::vector<std::string>& serverIds);

// Whether a tool is public after that was not before.
bool publishesTools(const ToolSelection& before, const ToolSelection& after);

std::vector<views::AgentTool> describeAgentTools(const Context& context, std::string_view agentId);

}  // namespace mcpstack::operations
