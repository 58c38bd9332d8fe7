#pragma once

#include "native/server/admission/doorman.h"

namespace mcpstack::server {

// Serves /oauth/… and the discovery documents.
class OAuthEndpoint {
 public:
  static constexpr std::string_view consentPath = "/oauth/consent";

  // `rateLimit` is the requests a minute for each address, where 0 turns all limits off.
  OAuthEndpoint(store::Database& database, Doorman& doorman, int rateLimit, Clock clock);

  static bool serves(std::string_view path);
  Result<http::Response> handle(const http::Request& request);

  // The 401 of an MCP endpoint, which tells a client where to sign in, or that it cannot.
  [[nodiscard]] http::Response challenge(const http::Request& request, Error error) const;

 private:
  Result<http::Response> consent(const http::Request& request);
  [[nodiscard]] http::Response authorize(const http::Request& request) const;
  Result<http::Response> serveClient(const http::Request& request);
  [[nodiscard]] http::Response discover(const http::Request& request) const;

  store::Database& database_;
  Doorman& doorman_;
  RateLimiter requests_;
  RateLimiter registrations_;
  Clock clock_;
};

}  // namespace mcpstack::server
