#pragma once

#include "native/store/tables/servers.h"

// On a Gateway, a tool is named PREFIX__TOOL. Attaching, detaching or renaming a server thus never points a
// name at another server's tool.
namespace mcpstack::gateway {

// Derives a prefix from the server's name that none of the `others` has.
std::string chooseToolPrefix(std::string_view serverName, const std::vector<store::Server>& others);

inline constexpr std::size_t maxToolNameLength = 64;

// Returns PREFIX__TOOL. A name that would be too long is cut, and ends in a digest of the tool's name.
std::string gatewayToolName(const store::Server& server, std::string_view toolName);

// Splits a name into its prefix and the rest. The prefix is empty if the name has no separator.
std::pair<std::string_view, std::string_view> splitGatewayToolName(std::string_view name);

}  // namespace mcpstack::gateway
