#pragma once

#include "native/planner/app/ranking.h"
#include "native/planner/app/toolbox.h"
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
  Abilities rivals;
};

Decision decide(const Errand& errand, Toolbox& toolbox, const Memory& memory);

// What the agent can do, from its tools' descriptions.
Text describeAbilities(std::span<const Ability> abilities);

}  // namespace mcpstack::planner::app
