#pragma once

#include "native/base/crypto.h"
#include "native/gateway/credentials/credential.h"
#include "native/net/url.h"

namespace mcpstack::gateway {

// Encrypts credentials for storage. Each is bound to its server and origin, so that no change of address can
// send it elsewhere.
class CredentialVault {
 public:
  explicit CredentialVault(SecretBox box) : box_(std::move(box)) {}

  // The credential must have passed its check().
  [[nodiscard]] store::SealedCredential seal(const Credential& credential, const std::string& serverId,
                                             const net::Url& address) const;
  // Returns the stored value, or nothing unless the server has a credential for the origin of `address`.
  [[nodiscard]] std::optional<std::string> open(const store::Server& server, const net::Url& address) const;
  [[nodiscard]] const SecretBox& box() const { return box_; }

 private:
  SecretBox box_;
};

}  // namespace mcpstack::gateway
