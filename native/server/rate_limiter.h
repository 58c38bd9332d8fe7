#pragma once

#include <mutex>
#include <unordered_map>

#include "shared/core/result.h"
#include "shared/core/time.h"

namespace mcpstack::server {

// Allows each key so many requests a minute, all at once or spread out.
class RateLimiter {
 public:
  // `what` names the requests in the refusal. A limit of 0 allows everything.
  RateLimiter(int perMinute, std::string_view what) : perMinute_(perMinute), what_(what) {}

  // A request may count as several, up to a whole minute's allowance.
  Result<> take(const std::string& key, Instant now, int weight = 1);
  void forget(const std::string& key);

 private:
  using Time = std::chrono::sys_time<std::chrono::microseconds>;

  int perMinute_;
  std::string_view what_;
  std::mutex mutex_;
  // When each key will have its whole allowance back.
  std::unordered_map<std::string, Time> restedAt_;
  Instant lastSweep_;
};

}  // namespace mcpstack::server
