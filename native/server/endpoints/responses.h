#pragma once

#include "native/http/server.h"
#include "shared/core/json.h"

namespace mcpstack::server {

http::Response jsonResponse(JsonView body, int status = 200);
// For a refusal by a rate limit.
void adviseWaiting(http::Response& response);
http::Response errorResponse(const Error& error);
http::Response redirect(std::string location);
http::Response methodNotAllowed(std::string allowed);

// For every response. A page keeps the policy that it has set for itself.
void addSecurityHeaders(http::Response& response, bool strictTransport);

}  // namespace mcpstack::server
