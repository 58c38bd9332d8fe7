#pragma once

#include "native/operations/views/agents.h"
#include "native/operations/views/analytics.h"

namespace mcpstack::views {

struct Usage {
  // It has one of these two.
  std::optional<TimeRange> range;
  std::optional<std::string> month;
  Instant since;
  Spend totals;
  std::vector<Spend> byDay;
  // The dearest hundred, dearest first.
  std::vector<Spend> byUser;
};

struct ModelUsage : Usage {
  std::vector<Spend> byAgent;
  // Of a month, as the plan's quota counts them.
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
  // An agent's id, and otherwise the same as the name.
  std::string id;
  // What budgets count: the cost, and a dollar for each million unpriced tokens.
  std::optional<double> budgetUsd;
  JSON_FIELDS(id, name, modelCalls, inputTokens, cachedTokens, outputTokens, costUsd, unpricedTokens,
              budgetUsd)
};

}  // namespace mcpstack::views
