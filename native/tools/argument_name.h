#pragma once

#include <algorithm>

#include "shared/core/text.h"

namespace mcpstack {

inline constexpr std::size_t maxArgumentNameLength = 64;

// Whether every provider accepts the name for a top-level argument. Anthropic refuses a whole request over
// one that it does not.
inline bool isPortableArgumentName(std::string_view name) {
  const auto suits = [](char character) { return character == '.' || isPlainName({&character, 1}); };
  return !name.empty() && name.size() <= maxArgumentNameLength && std::ranges::all_of(name, suits);
}

}  // namespace mcpstack
