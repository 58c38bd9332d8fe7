#pragma once

#include <deque>
#include <mutex>

#include "native/net/connection.h"

namespace mcpstack::net {

// Idle connections, by origin. Safe to share between threads.
class Pool {
 public:
  static constexpr std::chrono::seconds maxIdle{30};

  // The connection that was used last, if it is still open and has been idle for less than `idleLimit`.
  std::unique_ptr<Connection> take(const std::string& origin, std::chrono::seconds idleLimit);
  void keep(std::string origin, std::unique_ptr<Connection> connection);

 private:
  struct Entry {
    std::string origin;
    std::chrono::steady_clock::time_point idleSince;
    std::unique_ptr<Connection> connection;
  };

  std::unique_ptr<Connection> takeLatest(const std::string& origin, std::chrono::seconds idleLimit);

  std::mutex mutex_;
  // Oldest first.
  std::deque<Entry> entries_;
};

}  // namespace mcpstack::net
