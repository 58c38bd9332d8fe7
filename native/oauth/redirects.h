#pragma once

#include "native/oauth/protocol.h"

namespace mcpstack::oauth {

// Allows https, http on loopback, and an app's own scheme.
Answer<> checkRedirectUri(std::string_view uri);
bool isLoopbackUri(std::string_view uri);
// Exact, but for a loopback port, which a desktop client picks anew each time (RFC 8252).
bool redirectMatches(std::string_view registered, std::string_view asked);

}  // namespace mcpstack::oauth
