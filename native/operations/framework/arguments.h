#pragma once

#include "shared/core/json.h"

namespace mcpstack::operations {

// Adds each argument's description and bounds. A name means the same in every operation.
Json describeArguments(JsonView schema);

// Leaves out the arguments marked writeOnly, which must never pass through a model, and those
// marked x-people, which an agent has no use for.
Json toolArguments(JsonView schema);

bool isRequired(JsonView objectSchema, std::string_view name);

}  // namespace mcpstack::operations
