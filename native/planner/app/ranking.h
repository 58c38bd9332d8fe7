#pragma once

#include "native/planner/app/arguments/reader.h"

namespace mcpstack::planner::app {

// Those of the tools that the clause could mean, the likeliest first.
std::vector<Fit> rankTools(const Abilities& abilities, const Clause& clause, const Memory& memory);

}  // namespace mcpstack::planner::app
