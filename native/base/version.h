#pragma once

#include <string_view>

namespace mcpstack {

std::string_view productVersion();

}  // namespace mcpstack
