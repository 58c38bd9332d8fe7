#pragma once

#include "native/http/server.h"

namespace mcpstack::server {

// Whose rate limit a request without a user counts toward. Each of the `trustedProxies` in front of the
// server appends to X-Forwarded-For, and whatever stands before their entries is the client's own claim.
// An IPv6 address gives its /64 network, all of which one client commonly has.
std::string clientAddress(const http::Request& request, std::size_t trustedProxies);

}  // namespace mcpstack::server
