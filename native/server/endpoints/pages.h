#pragma once

#include "native/server/routes.h"

// The handlers for what a browser loads: pages, and the files that are embedded in the program.
namespace mcpstack::server {

Result<http::Response> serveSdkFile(const RequestContext& context);
// Serves the public site, the docs and their search.
Result<http::Response> serveSite(const RequestContext& context);
// Serves the dashboard and its files. Someone who is not signed in is redirected to the sign-in page.
Result<http::Response> serveDashboard(const RequestContext& context);
Result<http::Response> serveNotFound(const RequestContext& context);

}  // namespace mcpstack::server
