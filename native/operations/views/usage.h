#pragma once

#include "native/operations/views/agents.h"
#include "native/operations/views/analytics.h"

namespace mcpstack::views {

struct Usage {
  // Exactly one of `range` and `month` is set.
  std::optional<TimeRange> range;
  std::optional<std::string> month;
  Instant since;
  Spend totals;
  std::vector<Spend> byDay;
  // The hundred users who cost the most, most expensive first.
  std::vector<Spend> byUser;
};

struct ModelUsage : Usage {
  std::vector<Spend> byAgent;
  // The month's tool calls, as the plan's quota counts them. It is absent for a rolling range.
  std::optional<std::int64_t> toolCalls;
  JSON_FIELDS(range, month, since, totals, byDay, byAgent, byUser, toolCalls)
};

struct AgentUsage : Usage {
  std::string agentId;
  std::string agentName;
  std::optional<Budget> budget;
  JSON_FIELDS(agentId, agentName, range, month, since, totals, byDay, byUser, budget)
};

// A row of the full list of agents, users or days.
struct UsageRow : Spend {
  // For an agent this is its id. For a user or a day it is the same as the name.
  std::string id;
  // What budgets count: the cost, and a dollar for each million unpriced tokens.
  std::optional<double> budgetUsd;
  JSON_FIELDS(id, name, modelCalls, inputTokens, cachedTokens, outputTokens, costUsd, unpricedTokens,
              budgetUsd)
};

}  // namespace mcpstack::views
