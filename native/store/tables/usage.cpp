#include "native/store/tables/usage.h"

#include <format>

#include "native/store/tables/names.h"

namespace mcpstack::store {
namespace {

constexpr std::string_view dayColumn = "date(at / 1000, 'unixepoch')";
constexpr std::string_view costColumns =
    "total(costMicros) / 1e6, sum(inputTokens + outputTokens) FILTER (WHERE costMicros IS NULL)";

std::string budgetKey(const ModelUsage& usage, BudgetScope scope) {
  if (scope == BudgetScope::organization) return usage.organizationId;
  return scope == BudgetScope::agent ? usage.agentId : usage.agentId + "/" + usage.userId;
}

// Keeps running totals, so that a budget check need not read the month's whole ledger.
void addToBudgets(Transaction& transaction, const ModelUsage& usage, std::int64_t micros) {
  for (const BudgetScope scope : {BudgetScope::organization, BudgetScope::agent, BudgetScope::user}) {
    transaction.run(
        "INSERT INTO budgetUse VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET micros = micros + ?3",
        budgetKey(usage, scope), monthStart(usage.at), micros);
  }
}

std::vector<UsageTotal> queryUsage(const Sql& sql, const UsageFilter& filter, std::string_view key,
                                   std::string_view groupBy, std::int64_t limit) {
  // With ifnull, SQLite would not use the index by agent.
  const std::string_view ofAgent = filter.agentId ? "agentId = ?" : "? IS NULL";
  return sql.query<UsageTotal>(
      std::format("SELECT {}, count(*), sum(inputTokens), sum(outputTokens), {}, sum(cachedTokens) "
                  "FROM modelUsage WHERE organizationId = ? AND at >= ? AND at < ? AND {} {} LIMIT ?",
                  key, costColumns, ofAgent, groupBy),
      filter.organizationId, filter.since, filter.until, filter.agentId, limit);
}

}  // namespace

Instant monthStart(Instant at) {
  const std::chrono::year_month_day date(std::chrono::floor<std::chrono::days>(at));
  return std::chrono::sys_days(date.year() / date.month() / 1);
}

std::int64_t addModelUsage(Transaction& transaction, const ModelUsage& usage) {
  addToBudgets(transaction, usage, usage.weight());
  return transaction.insert("modelUsage", usage);
}

void holdBudget(Transaction& transaction, std::int64_t usageId, std::int64_t micros, Instant until) {
  transaction.run("UPDATE modelUsage SET heldMicros = ?, heldUntil = ? WHERE id = ?", micros, until, usageId);
}

void settleModelUsage(Transaction& transaction, std::int64_t usageId, const ModelUsage& used) {
  const auto expected = transaction.find<ModelUsage>("modelUsage WHERE id = ?", usageId).value();
  addToBudgets(transaction, expected, used.weight() - expected.weight());
  transaction.run(
      "UPDATE modelUsage SET inputTokens = ?, outputTokens = ?, costMicros = ?, cachedTokens = ?, "
      "heldMicros = NULL, heldUntil = NULL WHERE id = ?",
      used.inputTokens, used.outputTokens, used.costMicros, used.cachedTokens, usageId);
}

BudgetTaken budgetTaken(const Sql& sql, const ModelUsage& usage, BudgetScope scope) {
  const std::optional<BudgetTaken> taken = sql.first<BudgetTaken>(
      "SELECT (SELECT micros FROM budgetUse WHERE budget = ?1 AND month = ?2), "
      "(SELECT sum(heldMicros) FROM modelUsage WHERE heldUntil > ?3 "
      "AND ?1 IN (organizationId, agentId, agentId || '/' || userId))",
      budgetKey(usage, scope), monthStart(usage.at), usage.at);
  return taken.value();
}

std::vector<UsageTotal> sumUsage(const Sql& sql, const UsageFilter& filter, UsageGrouping grouping,
                                 std::int64_t limit) {
  if (grouping == UsageGrouping::day) {
    return queryUsage(sql, filter, dayColumn, "GROUP BY 1 ORDER BY 1", limit);
  }
  const std::string_view key = grouping == UsageGrouping::user ? "user" : "agentId";
  return queryUsage(sql, filter, key, "GROUP BY 1 ORDER BY 5 DESC, 2 DESC, 1", limit);
}

UsageTotal totalUsage(const Sql& sql, const UsageFilter& filter) {
  return queryUsage(sql, filter, "'total'", "", 1).front();
}

std::vector<CreditEntry> listCreditEntries(const Sql& sql, std::string_view organizationId, Instant since) {
  auto entries = sql.query<CreditEntry>(
      std::format("SELECT {}, agentId, count(*), {} FROM modelUsage "
                  "WHERE organizationId = ? AND at >= ? GROUP BY 1, 2 ORDER BY 1 DESC, 4 DESC",
                  dayColumn, costColumns),
      organizationId, since);
  for (CreditEntry& entry : entries) {
    entry.agent = displayName(sql, entry.agent);
  }
  return entries;
}

}  // namespace mcpstack::store
