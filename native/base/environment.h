#pragma once

#include <string>

#include "shared/core/result.h"

namespace mcpstack {

// Without the space around it. "" if it is not set.
std::string environmentValue(const std::string& name);

// The variable's value, or else the text of the file that NAME_FILE names. "" if neither is set.
Result<std::string> secretValue(const std::string& name);

}  // namespace mcpstack
