#pragma once

#include "shared/core/time.h"

namespace mcpstack {

// Reads a month that is written as "2027-01", and returns its first instant in UTC.
inline std::optional<Instant> parseMonth(std::string_view text) {
  if (text.size() != std::string_view("2027-01").size()) return std::nullopt;
  return parseInstant(std::string(text) + "-01");
}

}  // namespace mcpstack
