#include "native/operations/reports/spend.h"

#include <format>

#include "native/store/tables/names.h"
#include "native/store/tables/traffic.h"
#include "shared/core/month.h"
#include "shared/core/text.h"

namespace mcpstack::operations {
namespace {

constexpr std::int64_t maxSpendRows = 100;

views::Spend namedSpend(const Context& context, const store::UsageTotal& total, std::string name) {
  views::Spend spend{std::move(name), total.modelCalls, total.inputTokens, total.cachedTokens,
                     total.outputTokens};
  spend.unpricedTokens = total.unpricedTokens;
  if (context.can(Relation::can_view_billing)) spend.costUsd = total.costUsd;
  return spend;
}

}  // namespace

std::optional<TimeRange> UsagePeriod::rollingRange() const {
  if (month) return std::nullopt;
  return range.value_or(TimeRange::month);
}

Result<store::UsageFilter> UsagePeriod::filter(const Context& context,
                                               const std::optional<std::string>& agentId) const {
  if (const auto rolling = rollingRange()) {
    return store::UsageFilter{context.organizationId, agentId,
                              store::Window::of(*rolling, context.now).start};
  }
  if (range) return invalid("Give range or month, not both.");
  const std::optional<Instant> start = parseMonth(*month);
  if (!start) {
    return invalid(std::format("month must be a year and a month, such as 2027-01, not {}.", quote(*month)));
  }
  // 31 days after the start of any month is always in the next month.
  constexpr std::chrono::days longestMonth(31);
  return store::UsageFilter{context.organizationId, agentId, *start,
                            store::monthStart(*start + longestMonth)};
}

views::Spend totalSpend(const Context& context, const store::UsageFilter& filter) {
  return namedSpend(context, store::totalUsage(context.sql(), filter), "total");
}

views::Spend spendOf(const Context& context, const store::UsageTotal& total, store::UsageGrouping grouping) {
  const bool isAgent = grouping == store::UsageGrouping::agent;
  return namedSpend(context, total, isAgent ? store::displayName(context.sql(), total.key) : total.key);
}

std::vector<views::Spend> spendBy(const Context& context, const store::UsageFilter& filter,
                                  store::UsageGrouping grouping) {
  std::vector<views::Spend> spends;
  for (const store::UsageTotal& total : store::sumUsage(context.sql(), filter, grouping, maxSpendRows)) {
    spends.push_back(spendOf(context, total, grouping));
  }
  return spends;
}

}  // namespace mcpstack::operations
