#pragma once

#include <map>
#include <set>
#include <string>

// Anthropic refuses a whole request if one tool has a top-level argument whose name is not 1 to 64 letters,
// digits, "_", "." or "-". Such an argument is listed under an alias, and sent upstream under its own name.
namespace mcpstack::gateway {

// Maps an argument's own name to its alias.
using Aliases = std::map<std::string, std::string, std::less<>>;

// Chooses an alias for each of a tool's argument names that needs one. An alias depends on the other names
// only where two would collide.
Aliases chooseAliases(const std::set<std::string_view>& names);

}  // namespace mcpstack::gateway
