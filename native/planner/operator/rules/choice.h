#pragma once

#include "native/planner/operator/task.h"

namespace mcpstack::planner {

// Chooses the plan that answers a request whose names are resolved, and runs it.
Step<> carryOut(Task& task);

}  // namespace mcpstack::planner
