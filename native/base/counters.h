#pragma once

#include <atomic>
#include <cstdint>

// What the process has done since it started, for the metrics endpoint.
namespace mcpstack::counters {

using Counter = std::atomic<std::int64_t>;

inline Counter successfulToolCalls;
// These calls failed through the caller's mistake, or the tool's own refusal.
inline Counter refusedToolCalls;
// These calls failed through the upstream's fault.
inline Counter faultyToolCalls;

inline Counter modelCalls;
inline Counter modelInputTokens;
inline Counter modelCachedTokens;
inline Counter modelOutputTokens;

}  // namespace mcpstack::counters
