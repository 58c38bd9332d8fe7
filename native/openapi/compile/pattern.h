#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mcpstack::openapi {

// The regular expression in a form that JavaScript compiles, with or without its `u` flag, or nothing if it
// uses more than their common syntax. Specs hold Java, Python and Ruby patterns, and one that does not
// compile makes a client reject the whole tool.
std::optional<std::string> portablePattern(std::string_view pattern);

}  // namespace mcpstack::openapi
