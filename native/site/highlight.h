#pragma once

#include <string>
#include <string_view>

namespace mcpstack::site {

// Renders code as HTML with its comments, strings and keywords marked. An unknown language is only escaped.
std::string highlight(std::string_view code, std::string_view language);

}  // namespace mcpstack::site
