#pragma once

#include "native/base/crypto.h"
#include "native/base/headers.h"
#include "native/net/url.h"
#include "native/store/tables/servers.h"
#include "native/tools/tool.h"

namespace mcpstack::gateway {

// An upstream credential as an editor enters it.
struct Credential {
  store::CredentialKind kind = store::CredentialKind::bearer;
  // The token, the header's value, or the password. The AuthGateway needs none.
  std::optional<std::string> value;
  std::optional<std::string> headerName;
  std::optional<std::string> username;
  JSON_FIELDS(kind, value, headerName, username)

  [[nodiscard]] Result<> check() const;
};

// A stored credential, ready to send. Empty when there is none for the address.
class OpenCredential {
 public:
  OpenCredential() = default;
  OpenCredential(const store::SealedCredential& sealed, const std::string& value);

  [[nodiscard]] const Headers& headers() const { return headers_; }
  // Some upstreams repeat what they were sent, above all in errors.
  void redact(std::string& text) const;
  void redact(ToolResult& result) const;
  void redactSpec(std::string& text) const;

 private:
  [[nodiscard]] Json redactedCopy(JsonView json) const;

  Headers headers_;
  std::vector<std::string> secrets_;
};

// Binds each credential to its server and origin, so that no change of address can send it elsewhere.
class CredentialVault {
 public:
  explicit CredentialVault(SecretBox box) : box_(std::move(box)) {}

  [[nodiscard]] store::SealedCredential seal(const Credential& credential, const std::string& serverId,
                                             const net::Url& address) const;
  // The header's value, if the server has a credential for that address. It is "" for the AuthGateway.
  [[nodiscard]] std::optional<std::string> open(const store::Server& server, const net::Url& address) const;
  [[nodiscard]] const SecretBox& box() const { return box_; }

 private:
  SecretBox box_;
};

}  // namespace mcpstack::gateway
