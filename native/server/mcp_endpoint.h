#pragma once

#include "native/gateway/gateway.h"
#include "native/server/oauth_endpoint.h"

namespace mcpstack::server {

// Serves /mcp/{id}, where the id is a server's or a Gateway's.
http::Response handleMcpRequest(store::Database& database, gateway::Gateway& gateway, Doorman& doorman,
                                const OAuthEndpoint& oauth, const http::Request& request);

}  // namespace mcpstack::server
