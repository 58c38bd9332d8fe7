#pragma once

#include <atomic>

#include "native/access/caller.h"
#include "native/agent/run/transcript.h"

namespace mcpstack::agent {

// How large a thread may grow. Every run reads all of its thread into memory.
struct ThreadLimits {
  // Past these, a user's next message is refused.
  std::size_t messages = 10'000;
  std::size_t mebibytes = 32;
  // In one run.
  std::size_t newMessages = 10'000;

  static ThreadLimits of(const access::Caller& caller);

  [[nodiscard]] std::size_t bytes() const { return mebibytes << 20; }
  // A turn that has begun may go on up to this, so that only one that heaps up large messages is cut short.
  [[nodiscard]] std::size_t mebibytesInTurn() const { return 2 * mebibytes; }
};

// The room that a thread has left for tool results. It ends before the turn's own limit, so that the model
// can still answer. Safe to share between threads.
class ResultRoom {
 public:
  ResultRoom(const ThreadLimits& limits, const Transcript& transcript);

  // Gives whether so many bytes fit, and if so counts them.
  bool take(std::size_t bytes);
  // Gives the result if it fits, and otherwise a failure that tells the model so.
  Result<Content> admit(Result<Content> result);

 private:
  std::atomic<std::int64_t> bytesLeft_;
};

}  // namespace mcpstack::agent
