#pragma once

#include <string>
#include <string_view>

namespace mcpstack {

inline constexpr std::string_view redactedMark = "[redacted]";

// A secret this short may be part of a word or a number by chance.
constexpr bool isShortSecret(std::string_view secret) {
  return secret.size() < 16;
}

// Puts `mark` in place of the secret. A short one counts only where it stands as a whole word.
void redactSecret(std::string& text, std::string_view secret, std::string_view mark = redactedMark);

}  // namespace mcpstack
