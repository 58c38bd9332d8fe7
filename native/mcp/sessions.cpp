#include "native/mcp/sessions.h"

namespace mcpstack::mcp {

std::optional<Session> Sessions::find(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  return touch(key);
}

Attempt<Session> Sessions::findOrOpen(const std::string& key, const net::Url& url,
                                      const net::Deadline& deadline,
                                      const std::function<Attempt<Session>()>& open) {
  {
    std::unique_lock lock(mutex_);
    while (!opened_.wait_until(lock, deadline.stop, deadline.at, [&] { return !opening_.contains(key); })) {
      TRY(deadline.check(url));
    }
    if (std::optional<Session> known = touch(key)) return *std::move(known);
    opening_.insert(key);
  }
  const auto release = [&](Sessions* /*self*/) {
    const std::scoped_lock lock(mutex_);
    opening_.erase(key);
    opened_.notify_all();
  };
  const std::unique_ptr<Sessions, decltype(release)> onExit(this, release);

  Attempt<Session> session = open();
  if (session) keep(key, *session);
  return session;
}

void Sessions::keep(const std::string& key, const Session& session) {
  const std::scoped_lock lock(mutex_);
  erase(key);
  entries_.emplace_front(key, session);
  byKey_.emplace(key, entries_.begin());
  if (entries_.size() > capacity) erase(entries_.back().first);
}

void Sessions::forget(const std::string& key, const Session& expired) {
  const std::scoped_lock lock(mutex_);
  if (touch(key) == expired) erase(key);
}

std::optional<Session> Sessions::touch(const std::string& key) {
  const auto found = byKey_.find(key);
  if (found == byKey_.end()) return std::nullopt;
  entries_.splice(entries_.begin(), entries_, found->second);
  return found->second->second;
}

void Sessions::erase(const std::string& key) {
  if (const auto node = byKey_.extract(key)) entries_.erase(node.mapped());
}

}  // namespace mcpstack::mcp
