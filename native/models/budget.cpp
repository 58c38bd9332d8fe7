#include "native/models/budget.h"

#include <cmath>

#include "native/base/counters.h"
#include "native/store/accounts.h"
#include "native/store/agents.h"

namespace mcpstack::models {
namespace {

using store::BudgetScope;

// With room for less, a call would only end at its length limit.
constexpr std::int64_t fewestOutputTokens = 256;
constexpr std::chrono::minutes holdMargin{1};
// Anthropic's five-minute cache.
constexpr double anthropicCacheWriteFactor = 1.25;

store::ModelUsage usageOf(const ModelSettings& model, const Tokens& tokens) {
  store::ModelUsage usage{.inputTokens = tokens.input, .outputTokens = tokens.output};
  if (!model.price) return usage;

  const Price& price = *model.price;
  const double writeFactor = model.protocol == Protocol::anthropic ? anthropicCacheWriteFactor : 1;
  const std::pair<std::int64_t, double> parts[] = {
      {tokens.input - tokens.cacheRead - tokens.cacheWrite, price.input},
      {tokens.cacheRead, price.cacheRead.value_or(price.input)},
      {tokens.cacheWrite, price.cacheWrite.value_or(price.input * writeFactor)},
      {tokens.output, price.output}};
  double micros = 0;
  for (const auto& [count, each] : parts) {
    micros += static_cast<double>(count) * each;
  }
  usage.costMicros = std::llround(micros);
  return usage;
}

// No token is shorter than a byte, and all of them may be written to the cache.
std::int64_t worstWeight(const ModelSettings& model, std::size_t requestBytes, std::int64_t outputTokens) {
  const auto input = static_cast<std::int64_t>(requestBytes);
  return std::max(usageOf(model, {.input = input, .output = outputTokens}).weight(),
                  usageOf(model, {.input = input, .output = outputTokens, .cacheWrite = input}).weight());
}

}  // namespace

struct Budgets::Limit {
  BudgetScope scope;
  std::optional<std::int64_t> micros;
  std::string_view refusal;
};

Budgets::Budgets(store::Database& database, std::int64_t supportBudgetMicros, Clock clock)
    : database_(database), clock_(std::move(clock)) {
  std::optional<store::Agent> support = store::findAgent(database_.read(), store::supportAgentId);
  if (!support || support->monthlyBudgetMicros == supportBudgetMicros) return;
  support->monthlyBudgetMicros = supportBudgetMicros;
  database_.write(
      [&](store::Transaction& transaction) { store::saveAgent(transaction, *support, clock_()); });
}

std::vector<Budgets::Limit> Budgets::limitsOf(const store::Sql& sql, const Spender& spender) {
  const store::Agent agent = store::findAgent(sql, spender.agentId).value_or(store::Agent());
  const auto organization = store::findOrganization(sql, spender.organizationId);

  std::vector<Limit> limits{
      {BudgetScope::organization, organization ? organization->monthlyCreditMicros : std::nullopt,
       "The organization has too few AI credits left this month."},
      {BudgetScope::agent, agent.monthlyBudgetMicros, "This agent has reached its budget for this month."},
      {BudgetScope::user, agent.anonymousBudgetMicros}};
  if (spender.isVisitor) {
    for (Limit& limit : limits) {
      limit.refusal = "This assistant has reached its usage limit. Please try again later.";
    }
  }
  if (!spender.userId.empty()) {
    limits.back() = {BudgetScope::user, agent.userBudgetMicros,
                     "You have reached your usage limit for this month."};
  }
  return limits;
}

Result<Reservation> Budgets::reserve(const Spender& spender, const ModelSettings& model,
                                     std::size_t requestBytes) {
  return database_.write([&](store::Transaction& transaction) -> Result<Reservation> {
    store::ModelUsage expected = usageOf(model, {.input = estimateTokens(requestBytes)});
    expected.organizationId = spender.organizationId;
    expected.at = clock_();
    expected.agentId = spender.agentId;
    expected.user = spender.userLabel;
    expected.userId = spender.userId;

    std::int64_t outputTokens = model.maxOutputTokens;
    for (const Limit& limit : limitsOf(transaction, spender)) {
      if (!limit.micros) continue;
      const std::int64_t taken = store::budgetTaken(transaction, expected, limit.scope);
      while (worstWeight(model, requestBytes, outputTokens) >
             std::max<std::int64_t>(0, *limit.micros - taken)) {
        outputTokens /= 2;
        if (outputTokens < fewestOutputTokens) return fail(Code::quota_exceeded, std::string(limit.refusal));
      }
    }

    const std::int64_t id = store::addModelUsage(transaction, expected);
    store::holdBudget(transaction, id, worstWeight(model, requestBytes, outputTokens) - expected.weight(),
                      expected.at + std::chrono::seconds(model.timeoutSeconds) + holdMargin);
    return Reservation{id, outputTokens};
  });
}

std::optional<std::int64_t> Budgets::settle(const Reservation& reservation, const ModelSettings& model,
                                            const Tokens& used) {
  const store::ModelUsage usage = usageOf(model, used);
  ++counters::modelCalls;
  counters::modelInputTokens += usage.inputTokens;
  counters::modelOutputTokens += usage.outputTokens;
  database_.write([&](store::Transaction& transaction) {
    store::settleModelUsage(transaction, reservation.usageId, usage);
  });
  return usage.costMicros;
}

}  // namespace mcpstack::models
