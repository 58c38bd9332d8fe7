#pragma once

#include "native/gateway/gateway.h"
#include "native/server/endpoints/oauth_endpoint.h"
#include "native/server/endpoints/pending_requests.h"

namespace mcpstack::server {

// Serves /mcp/{id}, where the id is a server's or a Gateway's.
struct McpEndpoint {
  store::Database& database;
  gateway::Gateway& gateway;
  Doorman& doorman;
  const OAuthEndpoint& oauth;
  PendingRequests& pending;

  [[nodiscard]] http::Response handle(const http::Request& request) const;

 private:
  [[nodiscard]] Result<http::Response> serve(const http::Request& request) const;
};

}  // namespace mcpstack::server
