#pragma once

#include "native/store/tables/servers.h"

// On a Gateway, a tool is named PREFIX__TOOL. Attaching, detaching or renaming a server thus never points a
// name at another server's tool.
namespace mcpstack::gateway {

// From the server's name, and unlike that of any of `others`.
std::string chooseToolPrefix(std::string_view serverName, const std::vector<store::Server>& others);

inline constexpr std::size_t maxToolNameLength = 64;

// A name that would be too long is cut, and ends in a digest of the whole.
std::string gatewayToolName(const store::Server& server, std::string_view toolName);

// Prefix and rest.
std::pair<std::string_view, std::string_view> splitGatewayToolName(std::string_view name);

}  // namespace mcpstack::gateway
