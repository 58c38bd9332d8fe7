#pragma once

#include "native/store/sql.h"

namespace mcpstack::store {

inline constexpr double microsPerDollar = 1e6;

// The first instant of the UTC month that budgets, credits and quotas are counted in.
Instant monthStart(Instant at);

// One call to a language model.
struct ModelUsage {
  std::string organizationId;
  Instant at;
  std::string agentId;
  std::string user;
  std::int64_t inputTokens = 0;
  std::int64_t outputTokens = 0;
  std::int64_t costMicros = 0;
  JSON_FIELDS(organizationId, at, agentId, user, inputTokens, outputTokens, costMicros)
};

void addModelUsage(Transaction& transaction, const ModelUsage& usage);

struct UsageFilter {
  std::string organizationId;
  std::optional<std::string> agentId;
  Instant since;
};

struct UsageTotal {
  // A day as "2027-01-02", a user or an agent's name, by grouping.
  std::string name;
  std::int64_t modelCalls = 0;
  std::int64_t inputTokens = 0;
  std::int64_t outputTokens = 0;
  double costUsd = 0;
  JSON_FIELDS(name, modelCalls, inputTokens, outputTokens, costUsd)
};

enum class UsageGrouping { none, day, user, agent };

// Days come in order; users and agents, the dearest hundred first.
std::vector<UsageTotal> sumUsage(const Sql& sql, const UsageFilter& filter, UsageGrouping grouping);
UsageTotal totalUsage(const Sql& sql, const UsageFilter& filter);

// What one agent spent on one day.
struct CreditEntry {
  std::string day;
  std::string agent;
  std::int64_t modelCalls = 0;
  double costUsd = 0;
  JSON_FIELDS(day, agent, modelCalls, costUsd)
};

// Newest first.
std::vector<CreditEntry> listCreditEntries(const Sql& sql, std::string_view organizationId, Instant since);

}  // namespace mcpstack::store
