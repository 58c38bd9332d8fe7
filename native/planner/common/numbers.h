#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace mcpstack::planner {

// Returns 250 for {"two", "hundred", "and", "fifty"}. The first word may be digits, as in "2 thousand".
std::optional<std::int64_t> numberSpelledBy(std::span<const std::string> words);

// Returns the index that a word picks among `count` things: 0 for "first", and the last for "last".
std::optional<std::size_t> ordinalOf(std::string_view word, std::size_t count);

}  // namespace mcpstack::planner
