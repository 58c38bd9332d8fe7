#pragma once

#include <string>
#include <vector>

#include "shared/core/result.h"

namespace mcpstack::access {

// Turns typed addresses into origins as browsers send them, without repeats. A path is dropped.
Result<std::vector<std::string>> readOrigins(const std::vector<std::string>& addresses);

}  // namespace mcpstack::access
