#pragma once

#include "native/models/prompt/results.h"

namespace mcpstack::models {

// Tells a model what to send in place of a refused render call. A weak model can copy an example even if it
// cannot work one out from a schema.
std::string adviceFor(const Tool& renderer, JsonView refused, const Results& results);

}  // namespace mcpstack::models
