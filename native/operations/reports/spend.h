#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/analytics.h"

namespace mcpstack::operations {

// The arguments that say which time a read of usage covers: a rolling range, or a month as budgets count it.
struct UsagePeriod {
  std::optional<TimeRange> range;
  std::optional<std::string> month;

  // Thirty days if neither is given, and nothing for a month.
  [[nodiscard]] std::optional<TimeRange> rollingRange() const;
  [[nodiscard]] Result<store::UsageFilter> filter(const Context& context,
                                                  const std::optional<std::string>& agentId) const;
};

// These leave out the cost for those who may not see billing.
views::Spend totalSpend(const Context& context, const store::UsageFilter& filter);
views::Spend spendOf(const Context& context, const store::UsageTotal& total, store::UsageGrouping grouping);
// Gives the first hundred, which for users and agents are the dearest.
std::vector<views::Spend> spendBy(const Context& context, const store::UsageFilter& filter,
                                  store::UsageGrouping grouping);

}  // namespace mcpstack::operations
