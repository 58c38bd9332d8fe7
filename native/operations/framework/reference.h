#pragma once

#include <string>

namespace mcpstack::operations {

// Returns the Markdown page that lists every operation.
std::string writeReference();

}  // namespace mcpstack::operations
