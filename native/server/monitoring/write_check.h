#pragma once

#include <chrono>
#include <mutex>

#include "native/store/engine/database.h"

namespace mcpstack::server {

// Finds out whether the database takes writes, by making one. Safe to share between threads.
class WriteCheck {
 public:
  explicit WriteCheck(store::Database& database) : database_(database) {}

  // Anyone may ask for the check, so its outcome is reused for a second. It can block for as long as a write
  // waits for the lock.
  Result<> run();

 private:
  store::Database& database_;
  std::mutex mutex_;
  std::chrono::steady_clock::time_point freshUntil_;
  Result<> outcome_;
};

}  // namespace mcpstack::server
