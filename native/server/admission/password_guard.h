#pragma once

#include <functional>
#include <semaphore>

#include "native/access/caller.h"
#include "native/base/clock.h"
#include "native/server/admission/client_address.h"
#include "native/server/admission/origin_policy.h"
#include "native/server/admission/rate_limiter.h"
#include "native/store/engine/database.h"

namespace mcpstack::server {

// Limits the guessing of passwords, without letting a stranger lock an account's owner out.
//
// Each client has an allowance of its own for each account. Clients that have never signed in to the account
// also share one, so that guessing from many addresses gains nothing.
class PasswordGuard {
 public:
  PasswordGuard(store::Database& database, const OriginPolicy& origins, const TrustedProxies& proxies,
                Clock clock, const RateLimiter::SteadyClock& steadyClock = std::chrono::steady_clock::now);

  // Runs `check`, which tests a password for that email, unless a limit forbids it. A failed check uses up an
  // attempt.
  Result<Json> attempt(const http::Request& request, const access::PresentedToken& token,
                       std::string_view email, const std::function<Result<Json>()>& check);
  // Makes the request's address, and its browser if it is one, known to the account until its password
  // changes. The response gets the browser's cookie.
  void remember(const http::Request& request, const std::string& userId, http::Response& response);

 private:
  // Without this cap, a flood of guesses would hold every connection, and known clients would wait behind it.
  static constexpr int maxWaitingUnknownClients = 64;

  store::Database& database_;
  const OriginPolicy& origins_;
  const TrustedProxies& proxies_;
  Clock clock_;
  RateLimiter perClient_;
  RateLimiter allUnknownClients_;
  std::counting_semaphore<> waitingSlots_{maxWaitingUnknownClients};
};

}  // namespace mcpstack::server
