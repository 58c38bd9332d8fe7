#pragma once

#include <vector>

#include "native/tools/tool.h"

namespace mcpstack::models {

// The part of a model's instructions that tells it which tools it can load, in about `maxBytes`. The more
// there are, the less is said of each: its name and summary, then its name, and at last only the words of all
// names.
// `isTerse` is for our own tools, whose names say enough.
std::string toolIndex(const std::vector<const Tool*>& tools, std::size_t maxBytes, bool isTerse);

}  // namespace mcpstack::models
