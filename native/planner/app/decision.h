#pragma once

#include "native/planner/app/ranking.h"
#include "native/planner/app/toolbox.h"
#include "native/planner/common/wording.h"
#include "native/tools/message.h"

namespace mcpstack::planner::app {

// A clause that is not yet carried out, and what the user has added to it in answer to questions.
struct PendingRequest {
  Clause clause;
  const ToolInfo* chosen = nullptr;
  Json settled = Json::object();
  bool consented = false;
  // Whether a list has already been fetched to find the thing that the clause describes.
  bool lookedUp = false;
};

enum class NextAction : std::uint8_t { say, call, lookUp, askTool, askArgument, askChange, askConsent };

struct Decision {
  NextAction action = NextAction::say;
  Text words;
  std::vector<ToolCall> calls;
  ToolMatch match;
  // The equally likely tools that an askTool question offers.
  ToolInfos rivals;
};

Decision decide(const PendingRequest& request, Toolbox& toolbox, const Memory& memory);

// Lists what the agent can do, from its tools' descriptions.
Text describeTools(std::span<const ToolInfo> infos);

}  // namespace mcpstack::planner::app
