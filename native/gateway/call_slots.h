#pragma once

#include <condition_variable>
#include <mutex>
#include <unordered_map>

#include "native/access/caller.h"
#include "native/store/tables/servers.h"

namespace mcpstack::gateway {

// How many calls to upstreams may be in flight at once. 0 is no limit.
struct ConcurrencyLimits {
  int total = 0;
  int perServer = 0;
  // This limit counts one caller's calls to one server.
  int perCaller = 0;
};

// Keeps an upstream that hangs, or a caller who floods it, from taking every thread and connection. Safe to
// share between threads.
class CallSlots {
 public:
  // Counts one call as in flight until it is destroyed.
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

  explicit CallSlots(ConcurrencyLimits limits) : limits_(limits) {}

  // An agent's call waits for a free slot, up to the server's timeout. Any other call is refused at once,
  // since it would hold a connection while it waited.
  Result<std::unique_ptr<Slot>> take(const access::Caller& caller, const store::Server& server);

 private:
  [[nodiscard]] Result<> checkCapacity(const store::Server& server, const std::string& callerKey) const;
  [[nodiscard]] bool isAtLimit(const std::string& key, int limit) const;

  ConcurrencyLimits limits_;
  std::mutex mutex_;
  std::condition_variable_any freed_;
  int total_ = 0;
  // Counts calls under two keys: the server's id, and that id with the caller's key.
  std::unordered_map<std::string, int> inFlight_;
};

}  // namespace mcpstack::gateway
