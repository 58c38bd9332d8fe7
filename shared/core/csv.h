#pragma once

#include "shared/core/json.h"

namespace mcpstack {

// Writes an array of numbers and strings as one line of CSV. A string that a spreadsheet would run as a
// formula is escaped.
std::string csvRow(JsonView cells);

}  // namespace mcpstack
