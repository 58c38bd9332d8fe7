#pragma once

#include "native/planner/app/clause.h"
#include "native/planner/app/memory.h"
#include "native/planner/common/wording.h"
#include "native/tools/message.h"

namespace mcpstack::planner::app {

struct Report {
  // A renderer's call, and what to say once it is shown.
  std::optional<ToolCall> card;
  Text caption;
  // The whole report, for a client that cannot show the card.
  Text inWords;
};

// `unexplained` are the clause's words that were not arguments. They may name a field, or narrow a list.
Report reportOn(const Outcome& outcome, const Clause& clause, const Words& unexplained);

// "added the order note", given "added".
std::string deed(const Ability& ability, std::string_view verb);
// " (status: open)", or nothing for no arguments.
Text inBrackets(JsonView arguments);

}  // namespace mcpstack::planner::app
