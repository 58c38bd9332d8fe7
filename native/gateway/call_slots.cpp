#include "native/gateway/call_slots.h"

#include <format>

namespace mcpstack::gateway {
namespace {

std::unexpected<Error> tooManyCalls(std::string_view subject, int limit, std::string_view target = "") {
  return fail(Code::rate_limited,
              std::format("{} {} calls in progress{}, which is the limit. This call was not sent. Try again "
                          "shortly.",
                          subject, limit, target));
}

}  // namespace

// Only take() constructs a slot, and it holds the mutex while it does.
CallSlots::Slot::Slot(CallSlots& slots, std::string serverId, std::string callerKey)
    : slots_(slots), serverId_(std::move(serverId)), callerKey_(std::move(callerKey)) {
  ++slots_.total_;
  ++slots_.inFlight_[serverId_];
  ++slots_.inFlight_[callerKey_];
}

CallSlots::Slot::~Slot() {
  const std::scoped_lock lock(slots_.mutex_);
  --slots_.total_;
  if (--slots_.inFlight_[serverId_] == 0) slots_.inFlight_.erase(serverId_);
  if (--slots_.inFlight_[callerKey_] == 0) slots_.inFlight_.erase(callerKey_);
  slots_.freed_.notify_all();
}

Result<std::unique_ptr<CallSlots::Slot>> CallSlots::take(const access::Caller& caller,
                                                         const store::Server& server) {
  std::string callerKey = server.id + " " + caller.limitKey();
  std::unique_lock lock(mutex_);
  if (caller.route.via == store::Via::agent) {
    freed_.wait_for(lock, caller.limits.stop, std::chrono::milliseconds(server.timeoutMs),
                    [&] { return checkCapacity(server, callerKey).has_value(); });
  }
  if (caller.limits.stop.stop_requested()) {
    return fail(Code::cancelled, "The call was cancelled before it was sent.");
  }
  TRY(checkCapacity(server, callerKey));
  return std::unique_ptr<Slot>(new Slot(*this, server.id, std::move(callerKey)));
}

Result<> CallSlots::checkCapacity(const store::Server& server, const std::string& callerKey) const {
  if (isAtLimit(callerKey, limits_.perCaller)) {
    return tooManyCalls("You have", limits_.perCaller, " to " + server.name);
  }
  if (isAtLimit(server.id, limits_.perServer)) return tooManyCalls(server.name + " has", limits_.perServer);
  if (limits_.total > 0 && total_ >= limits_.total) return tooManyCalls("MCP Stack has", limits_.total);
  return {};
}

bool CallSlots::isAtLimit(const std::string& key, int limit) const {
  const auto found = inFlight_.find(key);
  return limit > 0 && found != inFlight_.end() && found->second >= limit;
}

}  // namespace mcpstack::gateway
