#pragma once

#include <map>

#include "native/store/engine/database.h"

namespace mcpstack::gateway {

// Holds each organization to its monthly tool calls. The stored count lags by a batch of logs, so calls
// are also counted here, as they are admitted.
class CallQuota {
 public:
  explicit CallQuota(store::Database& database) : database_(database) {}

  // Counts one call, or fails if the organization has used up the month's calls.
  Result<> admit(const std::string& organizationId, Instant now);
  // Takes back the count of an admitted call that was never sent.
  void refund(const std::string& organizationId);

 private:
  struct Count {
    Instant month;
    std::int64_t calls = 0;
  };

  store::Database& database_;
  std::mutex mutex_;
  std::map<std::string, Count> counts_;
};

}  // namespace mcpstack::gateway
