#include "native/server/admission/rate_limiter.h"

#include <format>

namespace mcpstack::server {

RateLimiter::RateLimiter(int perMinute, std::string_view what, SteadyClock clock)
    : RateLimiter(perMinute, std::chrono::minutes(1),
                  std::format("The limit is {} {} a minute. Wait a moment.", perMinute, what),
                  std::move(clock)) {}

Result<> RateLimiter::take(const std::string& key, int weight) {
  if (allowance_ == 0) return {};

  const std::scoped_lock lock(mutex_);
  const Time now = clock_();
  if (now - lastSweep_ > std::chrono::minutes(1)) {
    std::erase_if(refilledAt_, [&](const auto& entry) { return entry.second <= now; });
    lastSweep_ = now;
  }
  Time& refilledAt = refilledAt_[key];
  const Time next = std::max(refilledAt, now) + period_ / allowance_ * std::min(weight, allowance_);
  if (next > now + period_) return fail(Code::rate_limited, refusal_);
  refilledAt = next;
  return {};
}

void RateLimiter::refund(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = refilledAt_.find(key); found != refilledAt_.end())
    found->second -= period_ / allowance_;
}

void RateLimiter::reset(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  refilledAt_.erase(key);
}

}  // namespace mcpstack::server
