#include "native/server/admission/rate_limiter.h"

#include <format>

namespace mcpstack::server {

RateLimiter::RateLimiter(int perMinute, std::string_view what)
    : RateLimiter(perMinute, std::chrono::minutes(1),
                  std::format("The limit is {} {} a minute. Wait a moment.", perMinute, what)) {}

Result<> RateLimiter::take(const std::string& key, int weight) {
  if (allowance_ == 0) return {};

  const std::scoped_lock lock(mutex_);
  const Time now = std::chrono::steady_clock::now();
  if (now - lastSweep_ > std::chrono::minutes(1)) {
    std::erase_if(restedAt_, [&](const auto& entry) { return entry.second <= now; });
    lastSweep_ = now;
  }
  Time& rested = restedAt_[key];
  const Time next = std::max(rested, now) + period_ / allowance_ * std::min(weight, allowance_);
  if (next > now + period_) return fail(Code::rate_limited, refusal_);
  rested = next;
  return {};
}

void RateLimiter::giveBack(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = restedAt_.find(key); found != restedAt_.end()) found->second -= period_ / allowance_;
}

void RateLimiter::forget(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  restedAt_.erase(key);
}

}  // namespace mcpstack::server
