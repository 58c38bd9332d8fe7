#pragma once

#include <condition_variable>
#include <mutex>
#include <unordered_map>

#include "native/access/caller.h"
#include "native/store/tables/servers.h"

namespace mcpstack::gateway {

// How many calls to upstreams may be in flight at once. 0 is no limit.
struct CallLimits {
  int total = 0;
  int perServer = 0;
  // One caller's calls to one server.
  int perCaller = 0;
};

// Keeps an upstream that hangs, or a caller who floods it, from taking every thread and connection. Safe to
// share between threads.
class CallSlots {
 public:
  // One call's place, which is free again once this is destroyed.
  class Slot {
   public:
    ~Slot();
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;

   private:
    friend class CallSlots;
    Slot(CallSlots& slots, std::string serverId, std::string callerKey);

    CallSlots& slots_;
    std::string serverId_;
    std::string callerKey_;
  };

  explicit CallSlots(CallLimits limits) : limits_(limits) {}

  // An agent's call waits for a place, up to the server's timeout. Any other is refused at once, since it
  // would hold a connection while it waited.
  Result<std::unique_ptr<Slot>> take(const access::Caller& caller, const store::Server& server);

 private:
  [[nodiscard]] Result<> checkRoom(const store::Server& server, const std::string& callerKey) const;
  [[nodiscard]] bool isAtLimit(const std::string& key, int limit) const;

  CallLimits limits_;
  std::mutex mutex_;
  std::condition_variable_any freed_;
  int total_ = 0;
  // By server, and by server and caller.
  std::unordered_map<std::string, int> inFlight_;
};

}  // namespace mcpstack::gateway
