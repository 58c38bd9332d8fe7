#pragma once

#include "native/access/caller.h"
#include "native/tools/tool.h"

// What is particular to the dashboard operator.
namespace mcpstack::agent {

std::string_view operatorInstructions();

bool isFrontendTool(std::string_view name);
// The server's own copy of each tool that the client says it can run.
std::vector<Tool> frontendTools(const std::vector<std::string>& names);

// Everything that follows from the route on screen, and the caller's permission hints. A route that is not
// the dashboard's counts as the home page.
Json describePage(std::string_view route, const access::Caller& caller, Instant now);

}  // namespace mcpstack::agent
