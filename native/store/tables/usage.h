#pragma once

#include <limits>

#include "native/store/engine/sql.h"

namespace mcpstack::store {

inline constexpr double microsPerDollar = 1e6;

// Returns the start of the UTC month that contains `at`. Budgets, credits and quotas reset then.
Instant monthStart(Instant at);

// One call to a language model.
struct ModelUsage {
  std::string organizationId;
  Instant at;
  std::string agentId;
  std::string user;
  std::int64_t inputTokens = 0;
  std::int64_t outputTokens = 0;
  // The cost in millionths of a dollar. It is absent if the model has no price.
  std::optional<std::int64_t> costMicros;
  // The id of the principal whose budget pays, or "" for anonymous use.
  std::string userId;
  // How many of the input tokens the provider read from its cache.
  std::int64_t cachedTokens = 0;
  JSON_FIELDS(organizationId, at, agentId, user, inputTokens, outputTokens, costMicros, userId, cachedTokens)

  // Returns the micros that the call takes from a budget. Without a price, a million tokens take a dollar.
  [[nodiscard]] std::int64_t weight() const { return costMicros.value_or(inputTokens + outputTokens); }
};

// Stores the call, charges it to its budgets, and returns the row's id.
std::int64_t addModelUsage(Transaction& transaction, const ModelUsage& usage);
// Reserves `micros` beyond the weight of a call in progress. A hold that is not settled ends at `until`.
void holdBudget(Transaction& transaction, std::int64_t usageId, std::int64_t micros, Instant until);
// Replaces a call's estimated usage with its actual usage, and ends its hold.
void settleModelUsage(Transaction& transaction, std::int64_t usageId, const ModelUsage& used);

// The three budgets that a call counts against.
enum class BudgetScope : std::uint8_t { organization, agent, user };

struct BudgetTaken {
  std::int64_t spent = 0;
  // The micros that are reserved for calls in progress.
  std::int64_t held = 0;
  JSON_FIELDS(spent, held)
};

// Returns how much is taken, in the month of `usage`, of one of the budgets that it would count against.
BudgetTaken budgetTaken(const Sql& sql, const ModelUsage& usage, BudgetScope scope);

struct UsageFilter {
  std::string organizationId;
  std::optional<std::string> agentId;
  Instant since;
  // The first instant that is left out.
  Instant until = Instant::max();
};

struct UsageTotal {
  // A day such as "2027-01-02", a user's name or an agent's id, depending on the grouping.
  std::string key;
  std::int64_t modelCalls = 0;
  std::int64_t inputTokens = 0;
  std::int64_t outputTokens = 0;
  double costUsd = 0;
  // How many of the tokens `costUsd` leaves out, because their model has no price.
  std::int64_t unpricedTokens = 0;
  std::int64_t cachedTokens = 0;
  JSON_FIELDS(key, modelCalls, inputTokens, outputTokens, costUsd, unpricedTokens, cachedTokens)

  // Returns the dollars that budgets count: the cost, plus a dollar for each million unpriced tokens.
  [[nodiscard]] double budgetUsd() const {
    return costUsd + (static_cast<double>(unpricedTokens) / microsPerDollar);
  }
};

NAMED_ENUM(UsageGrouping, agent, user, day)

// Adds up usage by group. Days come in order; users and agents come most expensive first.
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

// Lists what each agent spent on each day, newest day first.
std::vector<CreditEntry> listCreditEntries(const Sql& sql, std::string_view organizationId, Instant since);

}  // namespace mcpstack::store
