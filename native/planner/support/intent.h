#pragma once

#include <cstdint>
#include <string_view>

namespace mcpstack::planner::support {

// What a visitor's message is after.
enum class Intent : std::uint8_t {
  greeting,
  thanks,
  // "Are you a bot?"
  aboutAssistant,
  wantsPerson,
  // To see or change their own account or data.
  account,
  // "Summarize this page", or "explain this" with something selected.
  aboutThis,
  // "Tell me more"
  more,
  // It leans on the question before: "and in React?"
  followUp,
  question
};

Intent readIntent(std::string_view message);
// It speaks of "this" or "here".
bool pointsAtPage(std::string_view message);

}  // namespace mcpstack::planner::support
