#pragma once

#include "native/planner/app/arguments/reader.h"

namespace mcpstack::planner::app {

// Returns the tools that the clause could mean, the likeliest first.
std::vector<ToolMatch> rankTools(const ToolInfos& infos, const Clause& clause, const Memory& memory);

}  // namespace mcpstack::planner::app
