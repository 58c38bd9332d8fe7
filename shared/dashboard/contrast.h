#pragma once

#include <string_view>

namespace mcpstack::dashboard {

// Returns black or white, whichever has more contrast with a "#rrggbb" color by WCAG's formula.
std::string_view textColorOn(std::string_view background);

}  // namespace mcpstack::dashboard
