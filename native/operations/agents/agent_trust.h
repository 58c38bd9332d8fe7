#pragma once

#include "native/operations/agents/agent_tools.h"

// Which of an agent's servers may be sent data from its other hosts without the user's approval.
namespace mcpstack::operations {

// The trusted ones among the selection's servers, sorted: those `given`, or else those that were before.
Result<std::vector<std::string>> chooseTrusted(const ToolSelection& selection,
                                               const std::optional<std::vector<std::string>>& given);

// The servers whose reads can be held: they are not trusted, and the agent has a server on another host.
std::vector<std::string> heldServerIds(const store::Sql& sql, const ToolSelection& selection);

// Lists the differences and what follows from them, and refuses those that the caller may not make.
Result<> planTrust(const Context& context, const ToolSelection& before, const ToolSelection& after,
                   Plan& plan);

// The servers that are trusted after, and were not before.
std::vector<std::string> newlyTrusted(const ToolSelection& before, const ToolSelection& after);

}  // namespace mcpstack::operations
