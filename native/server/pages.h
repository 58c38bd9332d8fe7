#pragma once

#include "native/server/doorman.h"

namespace mcpstack::server {

// Serves the dashboard and the SDK from the files built into the program.
http::Response handlePageRequest(const Doorman& doorman, const http::Request& request);

}  // namespace mcpstack::server
