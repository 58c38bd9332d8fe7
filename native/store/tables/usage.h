#pragma once

#include <limits>

#include "native/store/engine/sql.h"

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
  // Absent if the model has no price.
  std::optional<std::int64_t> costMicros;
  // Whose budget it comes from: a principal's id, or "" for anonymous use.
  std::string userId;
  // Those of the input tokens that the provider read from its cache.
  std::int64_t cachedTokens = 0;
  JSON_FIELDS(organizationId, at, agentId, user, inputTokens, outputTokens, costMicros, userId, cachedTokens)

  // What it takes from a budget. Without a price, a million tokens take a dollar.
  [[nodiscard]] std::int64_t weight() const { return costMicros.value_or(inputTokens + outputTokens); }
};

// Gives its id.
std::int64_t addModelUsage(Transaction& transaction, const ModelUsage& usage);
// Keeps more than its weight free for a call in progress. A hold that is never settled lapses.
void holdBudget(Transaction& transaction, std::int64_t usageId, std::int64_t micros, Instant until);
// Replaces what was expected of a call by what it used, and ends its hold.
void settleModelUsage(Transaction& transaction, std::int64_t usageId, const ModelUsage& used);

// The three budgets that a call counts against.
enum class BudgetScope : std::uint8_t { organization, agent, user };

struct BudgetTaken {
  std::int64_t spent = 0;
  // Kept free for calls in progress.
  std::int64_t held = 0;
  JSON_FIELDS(spent, held)
};

// Of one of the budgets that `usage` would count against, at its time.
BudgetTaken budgetTaken(const Sql& sql, const ModelUsage& usage, BudgetScope scope);

struct UsageFilter {
  std::string organizationId;
  std::optional<std::string> agentId;
  Instant since;
  // The first instant that is left out.
  Instant until = Instant::max();
};

struct UsageTotal {
  // A day as "2027-01-02", a user's name or an agent's id, by grouping.
  std::string key;
  std::int64_t modelCalls = 0;
  std::int64_t inputTokens = 0;
  std::int64_t outputTokens = 0;
  double costUsd = 0;
  // Those of its tokens that `costUsd` leaves out, because their model has no price.
  std::int64_t unpricedTokens = 0;
  std::int64_t cachedTokens = 0;
  JSON_FIELDS(key, modelCalls, inputTokens, outputTokens, costUsd, unpricedTokens, cachedTokens)

  // As ModelUsage::weight counts.
  [[nodiscard]] double budgetUsd() const {
    return costUsd + (static_cast<double>(unpricedTokens) / microsPerDollar);
  }
};

NAMED_ENUM(UsageGrouping, agent, user, day)

// Days come in order, and users and agents dearest first.
std::vector<UsageTotal> sumUsage(const Sql& sql, const UsageFilter& filter, UsageGrouping grouping,
                                 std::int64_t limit = std::numeric_limits<std::int64_t>::max());
UsageTotal totalUsage(const Sql& sql, const UsageFilter& filter);

// What one agent spent on one day.
struct CreditEntry {
  std::string day;
  std::string agent;
  std::int64_t modelCalls = 0;
  double costUsd = 0;
  std::int64_t unpricedTokens = 0;
  JSON_FIELDS(day, agent, modelCalls, costUsd, unpricedTokens)
};

// Newest first.
std::vector<CreditEntry> listCreditEntries(const Sql& sql, std::string_view organizationId, Instant since);

}  // namespace mcpstack::store
