#include "native/gateway/call_quota.h"

#include <format>

#include "native/store/tables/accounts.h"
#include "native/store/tables/request_logs.h"
#include "native/store/tables/usage.h"
#include "shared/core/text.h"

namespace mcpstack::gateway {

Result<> CallQuota::admit(const std::string& organizationId, Instant now) {
  const store::Sql sql = database_.read();
  const store::Organization organization = store::findOrganization(sql, organizationId).value();

  const std::scoped_lock lock(mutex_);
  Count& count = counts_[organizationId];
  if (count.month != store::monthStart(now)) {
    count = {store::monthStart(now), store::countMonthlyToolCalls(sql, organizationId, now)};
  }
  if (organization.monthlyToolCalls && count.calls >= *organization.monthlyToolCalls) {
    return fail(Code::quota_exceeded, std::format("The plan's limit of {} a month has been reached.",
                                                  counted(*organization.monthlyToolCalls, "tool call")));
  }
  ++count.calls;
  return {};
}

void CallQuota::refund(const std::string& organizationId) {
  const std::scoped_lock lock(mutex_);
  --counts_[organizationId].calls;
}

}  // namespace mcpstack::gateway
