#pragma once

#include <functional>
#include <semaphore>

#include "native/server/admission/doorman.h"

namespace mcpstack::server {

// Limits the guessing of passwords, without letting a stranger lock an account's owner out.
//
// Each client has an allowance of its own for each account. Clients that have never signed in to the account
// also share one, so that guessing from many addresses gains nothing.
class PasswordGuard {
 public:
  PasswordGuard(store::Database& database, const Doorman& doorman, Clock clock);

  // Runs `check`, which tests a password of that email's, unless a limit forbids it.
  Result<Json> attempt(const http::Request& request, const access::Caller& caller, std::string_view email,
                       const std::function<Result<Json>()>& check);
  // Makes the request's address, and its browser if it is one, known to the account until its password
  // changes. The response gets the browser's cookie.
  void remember(const http::Request& request, const std::string& userId, http::Response& response);

 private:
  // A flood would otherwise hold every connection, and known clients would wait behind all of it.
  static constexpr int maxWaitingStrangers = 64;

  store::Database& database_;
  const Doorman& doorman_;
  Clock clock_;
  RateLimiter eachClient_;
  RateLimiter allStrangers_;
  std::counting_semaphore<> placesInLine_{maxWaitingStrangers};
};

}  // namespace mcpstack::server
