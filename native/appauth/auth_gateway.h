#pragma once

#include "native/access/caller.h"
#include "native/appauth/signing_keys.h"
#include "native/base/clock.h"
#include "native/store/tables/servers.h"

namespace mcpstack::appauth {

// Tells upstreams who is calling, in short-lived JWTs that they verify against the published keys.
class AuthGateway {
 public:
  AuthGateway(std::string issuer, store::Database& database, SecretBox box, Clock clock)
      : issuer_(std::move(issuer)),
        keys_(std::make_unique<SigningKeys>(database, std::move(box))),
        clock_(std::move(clock)) {}

  // Only an app's verified user gets a subject, and the server's id as the audience. An upstream that checks
  // the audience therefore refuses members and anonymous visitors unless it asks for them.
  [[nodiscard]] std::string tokenFor(const access::Caller& caller, const store::Server& server) const;
  [[nodiscard]] Json publicKeySet() const;
  [[nodiscard]] const SigningKeys& keys() const { return *keys_; }

 private:
  std::string issuer_;
  std::unique_ptr<SigningKeys> keys_;
  Clock clock_;
};

}  // namespace mcpstack::appauth
