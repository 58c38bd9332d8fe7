#pragma once

#include "native/base/crypto.h"
#include "native/gateway/credentials/credential.h"

namespace mcpstack::gateway {

// Sends a username and password by HTTP Basic authentication (RFC 7617).
class BasicScheme : public CredentialScheme {
 public:
  [[nodiscard]] Result<> check(const Credential& credential) const override {
    TRY(checkHasValue(credential));
    if (!credential.username || credential.username->contains(':')) {
      return invalid("A basic credential needs a username without a colon.");
    }
    return {};
  }

  [[nodiscard]] std::string storedValue(const Credential& credential) const override {
    return "Basic " + encodeBase64(*credential.username + ':' + *credential.value);
  }

  [[nodiscard]] std::optional<std::string> encodedSecret(std::string_view sentValue) const override {
    const std::string pair = decodeBase64(sentValue.substr(sentValue.rfind(' ') + 1)).value_or("");
    const std::string password = pair.substr(pair.find(':') + 1);
    // Many APIs take their key as the username, with a dummy password.
    return password.size() < shortestRedactedSecret ? pair.substr(0, pair.find(':')) : password;
  }
};

}  // namespace mcpstack::gateway
