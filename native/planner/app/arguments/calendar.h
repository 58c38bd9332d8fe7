#pragma once

#include <optional>

#include "native/planner/app/word.h"
#include "shared/core/time.h"

namespace mcpstack::planner::app {

// A parsed value, and the number of words that spelled it.
struct ParsedValue {
  std::string value;
  std::size_t length = 1;
};

// Reads a date such as "2030-05-20", "tomorrow", "next Friday" or "20 May" from the start of the words, and
// returns it as "2030-05-20". Days are those of UTC.
std::optional<ParsedValue> readDate(std::span<const Word> words, Instant now);
// Reads a time such as "15:30", "3:30pm" or "3.30 pm" from the start of the words, and returns it as "15:30".
std::optional<ParsedValue> readTime(std::span<const Word> words);

}  // namespace mcpstack::planner::app
