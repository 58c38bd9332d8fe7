#pragma once

#include "native/planner/app/fit.h"
#include "native/planner/common/wording.h"
#include "native/tools/message.h"

namespace mcpstack::planner::app {

// A clause, and what the user has added since in answer to questions.
struct Errand {
  Clause clause;
  const Ability* chosen = nullptr;
  Json settled = Json::object();
  bool consented = false;
  // A list has been fetched to find the thing that the clause describes.
  bool lookedUp = false;
};

enum class Move : std::uint8_t { say, call, lookUp, askTool, askArgument, askChange, askConsent };

struct Decision {
  Move move = Move::say;
  Text words;
  std::vector<ToolCall> calls;
  Fit fit;
  // For askTool.
  std::vector<const Ability*> rivals;
};

Decision decide(const Errand& errand, std::span<const Ability> abilities, const Memory& memory);

// Applies a message to the question that was asked about the errand. False if it does not answer it.
bool takeAnswer(Errand& errand, const Decision& asked, std::string_view message,
                std::span<const Ability> abilities, const Memory& memory);

// "No", "never mind" and the like.
bool isRefusal(std::string_view message);
bool isThanks(std::string_view message);

// What the agent can do, from its tools' descriptions.
Text describeAbilities(std::span<const Ability> abilities);

}  // namespace mcpstack::planner::app
