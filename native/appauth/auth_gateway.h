#pragma once

#include "native/access/caller.h"
#include "native/appauth/jws.h"
#include "native/base/clock.h"
#include "native/base/crypto.h"
#include "native/store/database.h"
#include "native/store/servers.h"

namespace mcpstack::appauth {

inline constexpr std::string_view jwksPath = "/.well-known/jwks.json";

// The installation's key, which is made on first use and stored encrypted.
Result<SigningKey> loadSigningKey(store::Database& database, const SecretBox& box);

// Tells upstreams who is calling, in short-lived JWTs that they verify against the published keys.
class AuthGateway {
 public:
  AuthGateway(std::string issuer, SigningKey key, Clock clock)
      : issuer_(std::move(issuer)), key_(std::move(key)), clock_(std::move(clock)) {}

  // Only an app's verified user gets a subject, and the server's id as the audience. An upstream that checks
  // the audience therefore refuses members and anonymous visitors unless it asks for them.
  [[nodiscard]] std::string tokenFor(const access::Caller& caller, const store::Server& server) const;
  [[nodiscard]] Json publicKeySet() const;

 private:
  std::string issuer_;
  SigningKey key_;
  Clock clock_;
};

}  // namespace mcpstack::appauth
