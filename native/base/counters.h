#pragma once

#include <atomic>
#include <cstdint>

// What the process has done since it started, for the metrics endpoint.
namespace mcpstack::counters {

using Counter = std::atomic<std::int64_t>;

inline Counter successfulToolCalls;
// A caller's mistake, or a tool's own refusal.
inline Counter refusedToolCalls;
// An upstream's failure.
inline Counter faultyToolCalls;

inline Counter modelCalls;
inline Counter modelInputTokens;
inline Counter modelCachedTokens;
inline Counter modelOutputTokens;

}  // namespace mcpstack::counters
