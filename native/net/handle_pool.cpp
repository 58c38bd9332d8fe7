#include "native/net/handle_pool.h"

#include <algorithm>

namespace mcpstack::net {

CurlHandle HandlePool::take(const std::string& origin) {
  const std::scoped_lock lock(mutex_);
  const auto latest = std::ranges::find(idle_.rbegin(), idle_.rend(), origin, &Entry::origin);
  if (latest == idle_.rend()) return {};
  CurlHandle handle = std::move(latest->handle);
  idle_.erase(std::prev(latest.base()));
  return handle;
}

void HandlePool::keep(std::string origin, CurlHandle handle) {
  constexpr std::size_t capacity = 256;
  // Declared before the lock, so that their connections are closed without it.
  std::vector<CurlHandle> expired;
  const std::scoped_lock lock(mutex_);
  idle_.push_back({std::move(origin), std::move(handle)});
  while (idle_.size() > capacity || idle_.front().idleFor.elapsed() > maxIdleTime) {
    expired.push_back(std::move(idle_.front().handle));
    idle_.pop_front();
  }
}

}  // namespace mcpstack::net
