#pragma once

#include "native/http/server.h"
#include "shared/core/json.h"

namespace mcpstack::server {

http::Response jsonResponse(JsonView body, int status = 200);
// Tells a client that a rate limit has refused when to try again.
void addRetryAfter(http::Response& response);
http::Response errorResponse(const Error& error);
http::Response redirect(std::string location);
http::Response methodNotAllowed(std::string allowed);

// Adds the headers that every response carries. A page keeps any policy that it has set for itself.
void addSecurityHeaders(http::Response& response, bool strictTransport);

}  // namespace mcpstack::server
