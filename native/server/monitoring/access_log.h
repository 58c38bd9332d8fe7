#pragma once

#include "native/server/admission/client_address.h"

namespace mcpstack::server {

// Writes one line of the log for a request. The line holds no query, header or body.
void logRequest(const http::Request& request, const TrustedProxies& proxies, int status,
                std::chrono::microseconds duration);

}  // namespace mcpstack::server
