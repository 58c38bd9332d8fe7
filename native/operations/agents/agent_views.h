#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/agents.h"

namespace mcpstack::operations {

// Fails only if the agent was deleted since the permission check.
Result<store::Agent> loadAgent(const Context& context, const std::string& id);

// Returns the agent's budget for this month, or nothing if the caller may not see billing.
std::optional<views::Budget> budgetOf(const Context& context, const store::Agent& agent);
views::AgentSummary summarizeAgent(const Context& context, const store::Agent& agent);
views::AgentDetail describeAgent(const Context& context, const store::Agent& agent);

}  // namespace mcpstack::operations
