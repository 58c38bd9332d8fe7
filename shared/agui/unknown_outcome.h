#pragma once

#include "shared/core/error_text.h"

namespace mcpstack {

// Stored results start with these words, so they must stay as they are.
inline constexpr std::string_view unknownOutcomeWords =
    "The write was sent and no answer came back: outcome unknown. Check before you repeat it.";

// Makes the error for a write that may or may not have been made. `cause` is a sentence, if one is known.
inline Error outcomeUnknown(std::string_view cause = "") {
  std::string message(unknownOutcomeWords);
  if (!cause.empty()) message.append(" ").append(cause);
  return {Code::unavailable, std::move(message)};
}

// Returns true if the text of a failed tool result came from outcomeUnknown().
inline bool isOutcomeUnknown(std::string_view result) {
  return errorFromText(result, Code::internal).message.starts_with(unknownOutcomeWords);
}

}  // namespace mcpstack
