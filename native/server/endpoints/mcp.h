#pragma once

#include "native/server/routes.h"

// The MCP endpoints at /mcp/{id}, where the id is a server's or a Gateway's.
namespace mcpstack::server {

Result<http::Response> serveMcp(const RequestContext& context);

// Returns the decoded id in a path that starts with "/mcp/".
std::string mcpEndpointId(std::string_view path);

}  // namespace mcpstack::server
