#pragma once

#include <string>

namespace mcpstack::operations {

// The text of docs/reference.md.
std::string writeReference();

}  // namespace mcpstack::operations
