#pragma once

#include <string>

#include "shared/core/result.h"

namespace mcpstack {

// Returns the variable's value without the space around it, or "" if it is not set.
std::string environmentValue(const std::string& name);

// Returns the variable's value, or else the text of the file that NAME_FILE names, or else "".
Result<std::string> secretValue(const std::string& name);

}  // namespace mcpstack
