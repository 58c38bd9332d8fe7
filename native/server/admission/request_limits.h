#pragma once

#include "native/server/admission/rate_limiter.h"

namespace mcpstack::server {

// The rate limits that follow from --rate-limit. PasswordGuard has its own, which are always on.
struct RequestLimits {
  // `perMinute` is what one caller may send. 0 turns all of these limits off.
  explicit RequestLimits(int perMinute,
                         const RateLimiter::SteadyClock& clock = std::chrono::steady_clock::now);

  // Counts a caller's requests, under their id if they have one and otherwise under their address.
  RateLimiter perCaller;
  // Counts the requests of all visitors who use one agent from one origin.
  RateLimiter perSite;
  // Counts anonymous runs by address. They have a lower rate because they fill the disk.
  RateLimiter anonymousRuns;
  // Counts requests to the OAuth token and revocation endpoints by address.
  RateLimiter oauthTokens;
  // Counts registrations of OAuth clients by address.
  RateLimiter oauthRegistrations;
};

}  // namespace mcpstack::server
