#pragma once

#include <string>
#include <string_view>

namespace mcpstack::openapi {

// Returns one short line from an upstream's answer, without markup or anything that looks like a secret.
std::string excerptOf(std::string_view body);

}  // namespace mcpstack::openapi
