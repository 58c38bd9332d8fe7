#pragma once

#include "native/oauth/protocol.h"

namespace mcpstack::oauth {

// Accepts a redirect URI that uses https, http on loopback, or an app's own scheme.
OAuthResult<> checkRedirectUri(std::string_view uri);
bool isLoopbackUri(std::string_view uri);
// The URIs must be equal, except in the port of a loopback URI, which a desktop client picks anew each time
// (RFC 8252).
bool redirectMatches(std::string_view registered, std::string_view asked);

}  // namespace mcpstack::oauth
