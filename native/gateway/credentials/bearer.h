#pragma once

#include "native/gateway/credentials/credential.h"
#include "shared/core/text.h"

namespace mcpstack::gateway {

// Sends a fixed token as "Authorization: Bearer TOKEN".
class BearerScheme : public CredentialScheme {
 public:
  [[nodiscard]] Result<> check(const Credential& credential) const override {
    TRY(checkHasValue(credential));
    return checkHeaderValue(*credential.value);
  }

  [[nodiscard]] std::string storedValue(const Credential& credential) const override {
    // A pasted token often comes with a line break, or with "Bearer" before it.
    const std::string token(trim(*credential.value));
    return lowercase(token).starts_with("bearer ") ? token : "Bearer " + token;
  }
};

}  // namespace mcpstack::gateway
