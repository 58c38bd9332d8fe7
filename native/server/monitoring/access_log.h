#pragma once

#include "native/server/admission/client_address.h"

namespace mcpstack::server {

// One line of the log for one request. It holds no query, header or body.
void logRequest(const http::Request& request, const TrustedProxies& proxies, int status,
                std::chrono::microseconds duration);

}  // namespace mcpstack::server
