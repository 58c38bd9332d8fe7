#pragma once

#include <span>

#include "native/tools/message.h"

// The planners keep no state. At each step they read what they need back from the transcript.
namespace mcpstack::planner {

using Messages = std::span<const Message* const>;

// A message of the user's, and all that followed it.
struct PastTurn {
  std::string_view said;
  Messages replies;

  // Returns the text that the turn ended with, or "".
  [[nodiscard]] std::string_view answer() const;
};

// Returns the last few turns, which are all that a planner remembers, oldest first.
std::vector<PastTurn> latestTurns(Messages messages);

struct AnsweredCall {
  // The assistant's message that holds the call.
  const Message* step = nullptr;
  const ToolCall* call = nullptr;
  const Message* result = nullptr;
};

std::vector<AnsweredCall> answeredCalls(Messages messages);

}  // namespace mcpstack::planner
