#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace mcpstack::openapi {

// Rewrites a regular expression so that JavaScript compiles it with or without its `u` flag, or returns
// nothing if it needs other syntax. Specs hold Java, Python and Ruby patterns, and one that does not compile
// makes a client reject the whole tool.
std::optional<std::string> portablePattern(std::string_view pattern);

}  // namespace mcpstack::openapi
