#pragma once

#include <optional>

#include "native/planner/app/word.h"
#include "shared/core/time.h"

namespace mcpstack::planner::app {

// A value, and how many words spelled it.
struct Spelled {
  std::string value;
  std::size_t length = 1;
};

// Each reads from the first of the words.

// "2030-05-20" from that, "tomorrow", "next Friday" or "20 May". Days are those of UTC.
std::optional<Spelled> readDate(std::span<const Word> words, Instant now);
// "15:30" from that, "3:30pm" or "3.30 pm".
std::optional<Spelled> readTime(std::span<const Word> words);

}  // namespace mcpstack::planner::app
