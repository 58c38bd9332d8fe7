#include "native/net/pool.h"

#include <algorithm>

namespace mcpstack::net {

std::unique_ptr<Connection> Pool::take(const std::string& origin, std::chrono::seconds idleLimit) {
  while (auto connection = takeLatest(origin, idleLimit)) {
    if (connection->isIdle()) return connection;
  }
  return nullptr;
}

std::unique_ptr<Connection> Pool::takeLatest(const std::string& origin, std::chrono::seconds idleLimit) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(entries_.rbegin(), entries_.rend(), origin, &Entry::origin);
  if (found == entries_.rend() || std::chrono::steady_clock::now() - found->idleSince > idleLimit) {
    return nullptr;
  }
  auto connection = std::move(found->connection);
  entries_.erase(std::prev(found.base()));
  return connection;
}

void Pool::keep(std::string origin, std::unique_ptr<Connection> connection) {
  constexpr std::size_t capacity = 256;
  const auto now = std::chrono::steady_clock::now();
  const std::scoped_lock lock(mutex_);
  entries_.push_back({std::move(origin), now, std::move(connection)});
  while (entries_.size() > capacity || now - entries_.front().idleSince > maxIdle) {
    entries_.pop_front();
  }
}

}  // namespace mcpstack::net
