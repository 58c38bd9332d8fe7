#pragma once

#include <algorithm>

#include "shared/core/text.h"

namespace mcpstack {

inline constexpr std::size_t maxArgumentNameLength = 64;

// Anthropic refuses a whole request if one tool has a top-level argument with any other name.
inline bool isPortableArgumentName(std::string_view name) {
  const auto suits = [](char character) { return character == '.' || isPlainName({&character, 1}); };
  return !name.empty() && name.size() <= maxArgumentNameLength && std::ranges::all_of(name, suits);
}

}  // namespace mcpstack
