#pragma once

#include <limits>

#include "shared/core/time.h"

namespace mcpstack::store {

// A place in a list that is ordered newest first. The default is before its first row.
struct Position {
  Instant at = Instant::max();
  std::int64_t id = std::numeric_limits<std::int64_t>::max();
};

// Selects up to `limit` rows that come after `after` and are no older than `since`.
struct Slice {
  Position after;
  Instant since;
  std::int64_t limit = 0;
};

}  // namespace mcpstack::store
