#pragma once

#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

#include "native/mcp/channel.h"

namespace mcpstack::mcp {

// A cache of the client's sessions that drops the least recently used. It is safe to share between threads.
class Sessions {
 public:
  static constexpr std::size_t capacity = 4096;

  std::optional<Session> find(const std::string& key);
  // Calls `open` if no session has the key. Other threads that need the same session wait for that call.
  Attempt<Session> findOrOpen(const std::string& key, const net::Url& url, const net::Deadline& deadline,
                              const std::function<Attempt<Session>()>& open);
  void keep(const std::string& key, const Session& session);
  // Does nothing if another caller has already replaced `expired`.
  void forget(const std::string& key, const Session& expired);

 private:
  using Entries = std::list<std::pair<std::string, Session>>;

  std::optional<Session> touch(const std::string& key);
  void erase(const std::string& key);

  std::mutex mutex_;
  std::condition_variable_any opened_;
  std::unordered_set<std::string> opening_;
  // The most recently used entry comes first.
  Entries entries_;
  std::unordered_map<std::string, Entries::iterator> byKey_;
};

}  // namespace mcpstack::mcp
