#pragma once

#include "shared/core/json.h"

// The functions here format results for a terminal. All text from the data is made printable.
namespace mcpstack::cli {

// A page is a table. Any other object is a list of its values, followed by its objects and tables.
std::string renderResult(JsonView result);
std::string renderPlan(JsonView plan);

}  // namespace mcpstack::cli
