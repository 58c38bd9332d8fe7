#include "native/store/usage.h"

#include <format>

namespace mcpstack::store {
namespace {

constexpr std::string_view dayColumn = "date(at / 1000, 'unixepoch')";
constexpr std::string_view agentColumn = "ifnull((SELECT name FROM agents WHERE id = agentId), agentId)";

std::pair<std::string_view, std::string_view> nameAndGrouping(UsageGrouping grouping) {
  switch (grouping) {
    case UsageGrouping::day:
      return {dayColumn, "GROUP BY 1 ORDER BY 1"};
    case UsageGrouping::user:
      return {"user", "GROUP BY user ORDER BY 5 DESC, 2 DESC LIMIT 100"};
    case UsageGrouping::agent:
      return {agentColumn, "GROUP BY agentId ORDER BY 5 DESC, 2 DESC LIMIT 100"};
    default:
      return {"'total'", ""};
  }
}

}  // namespace

Instant monthStart(Instant at) {
  const std::chrono::year_month_day date(std::chrono::floor<std::chrono::days>(at));
  return std::chrono::sys_days(date.year() / date.month() / 1);
}

void addModelUsage(Transaction& transaction, const ModelUsage& usage) {
  transaction.insert("modelUsage", usage);
}

std::vector<UsageTotal> sumUsage(const Sql& sql, const UsageFilter& filter, UsageGrouping grouping) {
  const auto [name, groupBy] = nameAndGrouping(grouping);
  return sql.query<UsageTotal>(
      std::format("SELECT {}, count(*), sum(inputTokens), sum(outputTokens), sum(costMicros) / 1e6 "
                  "FROM modelUsage WHERE organizationId = ? AND at >= ? AND agentId = ifnull(?, agentId) {}",
                  name, groupBy),
      filter.organizationId, filter.since, filter.agentId);
}

UsageTotal totalUsage(const Sql& sql, const UsageFilter& filter) {
  return sumUsage(sql, filter, UsageGrouping::none).front();
}

std::vector<CreditEntry> listCreditEntries(const Sql& sql, std::string_view organizationId, Instant since) {
  return sql.query<CreditEntry>(
      std::format("SELECT {}, {}, count(*), sum(costMicros) / 1e6 FROM modelUsage "
                  "WHERE organizationId = ? AND at >= ? GROUP BY 1, agentId ORDER BY 1 DESC, 4 DESC",
                  dayColumn, agentColumn),
      organizationId, since);
}

}  // namespace mcpstack::store
