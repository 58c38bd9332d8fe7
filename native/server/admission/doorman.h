#pragma once

#include "native/appauth/verifier.h"
#include "native/base/clock.h"
#include "native/http/server.h"
#include "native/net/url.h"
#include "native/server/admission/client_address.h"
#include "native/server/admission/rate_limiter.h"
#include "native/store/engine/database.h"

namespace mcpstack::server {

struct DoormanSettings {
  std::optional<net::Url> publicUrl;
  std::optional<net::Url> dashboardUrl;
  std::string installationId;
  int rateLimit = 0;
  TrustedProxies proxies;
  std::vector<std::string> supportOrigins;
};

// Both give "" if there is none.
std::string_view bearerToken(const http::Request& request);
std::string_view cookieValue(const http::Request& request, std::string_view name);

// Decides who a request is from, and whether a browser was tricked into sending it.
class Doorman {
 public:
  Doorman(store::Database& database, DoormanSettings settings, std::unique_ptr<appauth::Verifier> verifier,
          Clock clock);

  // Against DNS rebinding: the host must be an IP address, localhost, or that of a configured URL.
  [[nodiscard]] Result<> checkHost(const http::Request& request) const;
  // This server's address for links: the public URL, or else the one that the request came to.
  [[nodiscard]] std::string origin(const http::Request& request) const;
  // Where people sign in, if that is not origin().
  [[nodiscard]] const std::optional<net::Url>& dashboardUrl() const { return settings_.dashboardUrl; }
  // What rate limits know a client by.
  [[nodiscard]] std::string addressOf(const http::Request& request) const;

  // Both refuse other sites' pages and callers past their rate. Without a token the caller is anonymous.
  // The API takes a bearer token or the cookie, but no Gateway grant and nothing that a hosted server sent.
  Result<access::Caller> admitToApi(const http::Request& request);
  // MCP takes a bearer token alone.
  Result<access::Caller> admitToMcp(const http::Request& request);
  // A visitor, by embed key and origin or as a user of the support widget, or else a signed-in member.
  Result<access::Caller> admitToAgent(const http::Request& request, const std::string& agentId);
  // Whoever is anonymous can fill the disk by runs, so those have a lower rate.
  Result<> admitAnonymousRun(const access::Caller& caller, int weight) {
    return anonymousRuns_.take(caller.request.peer, weight);
  }
  // For a request that was admitted as one, and holds several.
  Result<> admitMoreRequests(const access::Caller& caller, int count);
  // For sign-in and the like, where a token that has expired must not get in the way.
  Result<access::Caller> admitAnyone(const http::Request& request);

  // Ends the upstream calls of every caller, admitted already or yet to be.
  void cancelRequests() { shutdown_.request_stop(); }

  [[nodiscard]] bool hasValidToken(const http::Request& request) const;
  // A Set-Cookie value.
  [[nodiscard]] std::string cookie(const http::Request& request, std::string_view name,
                                   std::string_view value, std::chrono::seconds lifetime) const;
  // An empty token clears the cookie.
  [[nodiscard]] std::string sessionCookie(const http::Request& request, std::string_view token) const;

 private:
  Result<access::Caller> admit(const http::Request& request, std::string_view token);
  [[nodiscard]] Result<access::Caller> identifySupportVisitor(const http::Request& request) const;
  Result<access::Caller> identifyVisitor(const http::Request& request, const std::string& agentId);
  void noteRequest(access::Caller& caller, const http::Request& request) const;
  [[nodiscard]] bool isOwnOrigin(const http::Request& request, std::string_view page) const;
  [[nodiscard]] Result<> checkOrigin(const http::Request& request) const;

  store::Database& database_;
  DoormanSettings settings_;
  std::unique_ptr<appauth::Verifier> verifier_;
  RateLimiter limiter_;
  RateLimiter originLimiter_;
  RateLimiter anonymousRuns_{settings_.rateLimit / 10, "anonymous runs"};
  Clock clock_;
  std::stop_source shutdown_;
};

}  // namespace mcpstack::server
