#pragma once

#include <cstdint>
#include <string_view>

namespace mcpstack::planner::support {

// What a visitor wants from a message.
enum class Intent : std::uint8_t {
  greeting,
  thanks,
  // The visitor asks about the widget itself, as in "Are you a bot?".
  aboutAssistant,
  wantsPerson,
  // The visitor wants to see or change their own account or data.
  account,
  // The visitor asks about the open page or the selection, as in "Summarize this page".
  aboutThis,
  // The visitor wants a longer answer, as in "Tell me more".
  more,
  // The message depends on the previous question, as in "And in React?".
  followUp,
  question
};

Intent readIntent(std::string_view message);
// Tells whether the message refers to the open page with a word such as "this" or "here".
bool pointsAtPage(std::string_view message);

}  // namespace mcpstack::planner::support
