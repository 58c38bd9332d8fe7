#pragma once

#include "native/models/prompt/results.h"

namespace mcpstack::models {

// What to send in place of a render call that was refused. A weak model can copy an example, where it cannot
// work one out from a schema.
std::string adviceFor(const Tool& renderer, JsonView refused, const Results& results);

}  // namespace mcpstack::models
