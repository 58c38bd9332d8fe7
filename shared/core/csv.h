#pragma once

#include "shared/core/json.h"

namespace mcpstack {

// One line of CSV from an array of numbers and text. Text stays text in a spreadsheet.
std::string csvRow(JsonView cells);

}  // namespace mcpstack
