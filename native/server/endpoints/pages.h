#pragma once

#include "native/docs/library.h"
#include "native/server/admission/doorman.h"

namespace mcpstack::server {

// Serves the dashboard, the public site and the SDK.
http::Response handlePageRequest(const Doorman& doorman, const docs::Library& library,
                                 const http::Request& request);

}  // namespace mcpstack::server
