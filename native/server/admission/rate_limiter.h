#pragma once

#include <chrono>
#include <mutex>
#include <unordered_map>

#include "shared/core/result.h"

namespace mcpstack::server {

// Allows each key so many requests in a period, all at once or spread out. Setting the system's clock
// does not affect it.
class RateLimiter {
 public:
  // `what` names the requests in the refusal. A limit of 0 allows everything.
  RateLimiter(int perMinute, std::string_view what);
  RateLimiter(int allowance, std::chrono::minutes period, std::string refusal)
      : allowance_(allowance), period_(period), refusal_(std::move(refusal)) {}

  // A request may count as several, up to a whole period's allowance.
  Result<> take(const std::string& key, int weight = 1);
  // Undoes one take() of weight 1.
  void giveBack(const std::string& key);
  void forget(const std::string& key);

 private:
  using Time = std::chrono::steady_clock::time_point;

  int allowance_;
  std::chrono::microseconds period_;
  std::string refusal_;
  std::mutex mutex_;
  // When each key will have its whole allowance back.
  std::unordered_map<std::string, Time> restedAt_;
  Time lastSweep_;
};

}  // namespace mcpstack::server
