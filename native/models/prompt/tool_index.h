#pragma once

#include <vector>

#include "native/tools/tool.h"

namespace mcpstack::models {

// Writes the part of a model's instructions that lists the tools it can load, in about `maxBytes`. The more
// tools there are, the less is said: names and summaries, then only names, and at last only the words in the
// names. `isTerse` is for our own tools, whose names say enough.
std::string toolIndex(const std::vector<const Tool*>& tools, std::size_t maxBytes, bool isTerse);

}  // namespace mcpstack::models
