#pragma once

#include "native/server/routes.h"

// The handlers for health checks and Prometheus.
namespace mcpstack::server {

// Does not test writes: reads and hosted MCP work without them, and a restart would free no disk space.
Result<http::Response> serveHealth(const RequestContext& context);
// Fails while the database refuses writes.
Result<http::Response> serveWriteHealth(const RequestContext& context);
Result<http::Response> serveMetrics(const RequestContext& context);

}  // namespace mcpstack::server
