#include "native/server/admission/request_limits.h"

#include <climits>

namespace mcpstack::server {
namespace {

// All visitors from one origin together may send as much as this many callers.
constexpr int callersPerSite = 10;
constexpr int requestsPerAnonymousRun = 10;
constexpr int registrationsPerMinute = 20;

}  // namespace

RequestLimits::RequestLimits(int perMinute, const RateLimiter::SteadyClock& clock)
    : perCaller(perMinute, "requests", clock),
      perSite(std::min(perMinute, INT_MAX / callersPerSite) * callersPerSite, "requests from one site",
              clock),
      anonymousRuns(perMinute / requestsPerAnonymousRun, "anonymous runs", clock),
      oauthTokens(perMinute, "token requests", clock),
      oauthRegistrations(perMinute == 0 ? 0 : registrationsPerMinute, "registrations", clock) {}

}  // namespace mcpstack::server
