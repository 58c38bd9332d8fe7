#pragma once

#include <functional>
#include <vector>

#include "shared/core/json.h"

// Signed JWTs and their keys. Nothing here judges claims.
namespace mcpstack::appauth {

struct SignedToken {
  Json header;
  Json claims;
  // The header and claims as they were sent, which is what the signature covers.
  std::string signedText;
  std::string signature;

  static Result<SignedToken> parse(std::string_view text);
};

// A key, for one algorithm alone. A token's header only picks among such keys, so it cannot make a public key
// serve as a secret.
struct VerifyingKey {
  std::string id;
  std::string algorithm;
  std::function<bool(const SignedToken&)> verifies;
};

// HS256.
VerifyingKey secretKey(const std::string& secret);
// One for each algorithm that the JWK may be used with. None for a secret, weak or unknown kind of key.
std::vector<VerifyingKey> publicKeys(JsonView jwk);

// An ES256 key. Safe to share between threads.
class SigningKey {
 public:
  static std::string newPem();
  // Throws if newPem() did not make it.
  explicit SigningKey(const std::string& pem);

  [[nodiscard]] std::string sign(JsonView claims) const;
  [[nodiscard]] JsonView publicJwk() const { return publicJwk_; }

 private:
  std::function<std::string(const std::string&)> signatureOf_;
  Json publicJwk_;
};

}  // namespace mcpstack::appauth
