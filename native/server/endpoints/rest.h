#pragma once

#include "native/server/routes.h"

// The REST API, whose routes are derived from the operations.
namespace mcpstack::server {

// Finds the operation for the request's method and path, authenticates the caller as it demands, and runs it.
Result<http::Response> serveRestApi(const RequestContext& context);

}  // namespace mcpstack::server
