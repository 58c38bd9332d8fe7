#pragma once

#include "native/operations/agents/tool_selection.h"

// Which of an agent's servers may be sent data from its other hosts without the user's approval.
namespace mcpstack::operations {

// Returns the ids of the servers to trust, sorted: those `given`, or else those that the selection trusts and
// still has. Fails if a given id is not among the selection's servers.
Result<std::vector<std::string>> chooseTrusted(const ToolSelection& selection,
                                               const std::optional<std::vector<std::string>>& given);

// Returns the servers whose reads can be held for approval: the untrusted ones, if the selection has servers
// on more than one origin.
std::vector<std::string> heldServerIds(const store::Sql& sql, const ToolSelection& selection);

// Adds changes of trust, and their consequences, to the plan. Fails if the caller may not make one of them.
Result<> planTrust(const Context& context, const ToolSelection& before, const ToolSelection& after,
                   Plan& plan);

// Returns the servers that `after` trusts and `before` does not.
std::vector<std::string> newlyTrusted(const ToolSelection& before, const ToolSelection& after);

}  // namespace mcpstack::operations
