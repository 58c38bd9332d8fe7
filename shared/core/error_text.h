#pragma once

#include "shared/core/result.h"

namespace mcpstack {

// Parses what Error::text() wrote. Text that starts with no code becomes the message of a `fallback` error.
inline Error errorFromText(std::string_view text, Code fallback) {
  const std::size_t colon = text.find(": ");
  const auto code = enumFrom<Code>(text.substr(0, colon));
  if (!code || colon == std::string_view::npos) return {fallback, std::string(text)};
  return {*code, std::string(text.substr(colon + 2))};
}

}  // namespace mcpstack
