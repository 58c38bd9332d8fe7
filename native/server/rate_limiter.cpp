#include "native/server/rate_limiter.h"

#include <format>

namespace mcpstack::server {

Result<> RateLimiter::take(const std::string& key, Instant now, int weight) {
  if (perMinute_ == 0) return {};
  constexpr std::chrono::microseconds minute = std::chrono::minutes(1);

  const std::scoped_lock lock(mutex_);
  if (now - lastSweep_ > minute) {
    std::erase_if(restedAt_, [&](const auto& entry) { return entry.second <= now; });
    lastSweep_ = now;
  }
  Time& rested = restedAt_[key];
  const Time next = std::max<Time>(rested, now) + minute / perMinute_ * std::min(weight, perMinute_);
  if (next > now + minute) {
    return fail(Code::rate_limited,
                std::format("The limit is {} {} a minute. Wait a moment.", perMinute_, what_));
  }
  rested = next;
  return {};
}

void RateLimiter::forget(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  restedAt_.erase(key);
}

}  // namespace mcpstack::server
