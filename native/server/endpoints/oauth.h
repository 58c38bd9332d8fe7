#pragma once

#include "native/server/routes.h"

// The HTTP side of OAuth sign-in for MCP clients, whose decisions are made in native/oauth.
namespace mcpstack::server {

struct Services;

Result<http::Response> serveServerMetadata(const RequestContext& context);
Result<http::Response> serveResourceMetadata(const RequestContext& context);
// Publishes the keys with which upstreams verify the AuthGateway's tokens.
Result<http::Response> serveSigningKeys(const RequestContext& context);

Result<http::Response> registerClient(const RequestContext& context);
Result<http::Response> beginAuthorization(const RequestContext& context);
Result<http::Response> describeConsent(const RequestContext& context);
Result<http::Response> decideConsent(const RequestContext& context);
Result<http::Response> exchangeToken(const RequestContext& context);
Result<http::Response> revokeToken(const RequestContext& context);

// Returns the 401 of an MCP endpoint, which tells the client where to sign in, or why it cannot.
http::Response signInChallenge(const Services& services, const http::Request& request, Error error);
// Writes an error that OAuth has no code for, such as a rate limit, as temporarily_unavailable.
http::Response oauthErrorResponse(const Error& error);
http::Response oauthMethodNotAllowed(const std::string& allowed);

}  // namespace mcpstack::server
