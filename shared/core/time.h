#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "shared/core/named_enum.h"

namespace mcpstack {

using Instant = std::chrono::sys_time<std::chrono::milliseconds>;

// Writes an RFC 3339 timestamp in UTC, such as "2027-01-02T06:41:01.000Z".
std::string formatInstant(Instant instant);
// Reads an RFC 3339 timestamp, or a bare date as midnight UTC.
std::optional<Instant> parseInstant(std::string_view text);

// A time range says how far back a page or a query looks.
enum class TimeRange : std::uint8_t { hour, day, week, month };
constexpr std::string_view enumNames(TimeRange /*unused*/) {
  return "1h, 24h, 7d, 30d";
}

}  // namespace mcpstack
