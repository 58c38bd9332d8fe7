#pragma once

#include "native/operations/framework/operation.h"

namespace mcpstack::operations {

// Returns every operation, in the order in which the reference and the tool list show them.
const std::vector<Operation>& allOperations();

// Returns null if no operation has this name.
const Operation* findOperation(std::string_view name);

}  // namespace mcpstack::operations
