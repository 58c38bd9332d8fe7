#pragma once

#include <string>
#include <string_view>

namespace mcpstack::site {

// HTML for code, with its comments, strings and keywords marked. An unknown language gets no marks.
std::string highlight(std::string_view code, std::string_view language);

}  // namespace mcpstack::site
