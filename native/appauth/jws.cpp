#include "native/appauth/jws.h"

// Claims are read with this project's own JSON.
#define JWT_DISABLE_PICOJSON
#include <jwt-cpp/jwt.h>
#include <openssl/core_names.h>

#include "native/base/crypto.h"
#include "shared/core/text.h"

namespace mcpstack::appauth {
namespace {

constexpr std::size_t minRsaModulusBytes = 2048 / 8;
constexpr std::size_t p256CoordinateBytes = 32;

std::string encodePart(std::string_view bytes) {
  return encodeBase64(bytes, Base64::url);
}

Json decodeObject(std::string_view part) {
  return Json::parse(decodeBase64(part, Base64::url).value_or("")).value_or(Json());
}

template <class Algorithm>
VerifyingKey keyOf(std::string id, const Algorithm& algorithm) {
  const auto shared = std::make_shared<const Algorithm>(algorithm);
  return {std::move(id), algorithm.name(), [shared](const SignedToken& token) {
            std::error_code error;
            shared->verify(token.signedText, token.signature, error);
            return !error;
          }};
}

template <class... Algorithms>
std::vector<VerifyingKey> keysOf(JsonView jwk, const std::string& pem) {
  std::vector<VerifyingKey> keys{keyOf(jwk["kid"].copyString(), Algorithms(pem))...};
  std::erase_if(keys,
                [&](const VerifyingKey& key) { return jwk["alg"].string(key.algorithm) != key.algorithm; });
  return keys;
}

std::vector<VerifyingKey> rsaKeys(JsonView jwk) {
  using namespace jwt::algorithm;
  const std::string modulus = jwk["n"].copyString();
  if (decodeBase64(modulus, Base64::url).value_or("").size() < minRsaModulusBytes) return {};
  const std::string pem = jwt::helper::create_public_key_from_rsa_components(modulus, jwk["e"].copyString());
  return keysOf<rs256, rs384, rs512, ps256, ps384, ps512>(jwk, pem);
}

std::vector<VerifyingKey> ellipticKeys(JsonView jwk) {
  const std::string curve = jwk["crv"].copyString();
  const std::string pem =
      jwt::helper::create_public_key_from_ec_components(curve, jwk["x"].copyString(), jwk["y"].copyString());
  if (curve == "P-256") return keysOf<jwt::algorithm::es256>(jwk, pem);
  if (curve == "P-384") return keysOf<jwt::algorithm::es384>(jwk, pem);
  return keysOf<jwt::algorithm::es512>(jwk, pem);
}

std::vector<VerifyingKey> ed25519Keys(JsonView jwk) {
  // jwt-cpp reads these from PEM alone. The fixed text is how RFC 8410 starts such a key.
  const std::string point = decodeBase64(jwk["x"].string(), Base64::url).value_or("");
  const std::string pem =
      "-----BEGIN PUBLIC KEY-----\nMCowBQYDK2VwAyEA" + encodeBase64(point) + "\n-----END PUBLIC KEY-----\n";
  return keysOf<jwt::algorithm::ed25519>(jwk, pem);
}

// Returns the public half of the key as a JWK, with its RFC 7638 thumbprint as its id.
Json publicJwkOf(const std::string& pem) {
  const jwt::helper::evp_pkey_handle key = jwt::helper::load_private_ec_key_from_string(pem);
  std::array<unsigned char, 1 + (2 * p256CoordinateBytes)> point{};
  if (EVP_PKEY_get_octet_string_param(key.get(), OSSL_PKEY_PARAM_PUB_KEY, point.data(), point.size(),
                                      nullptr) != 1) {
    throw std::runtime_error("The signing key is not a P-256 key");
  }
  const std::string coordinates(point.begin() + 1, point.end());
  Json jwk = Json::object({{"crv", "P-256"},
                           {"kty", "EC"},
                           {"x", encodePart(coordinates.substr(0, p256CoordinateBytes))},
                           {"y", encodePart(coordinates.substr(p256CoordinateBytes))}});
  const std::string thumbprint = encodePart(sha256(jwk.dump()));
  jwk.add("kid", thumbprint).add("alg", "ES256").add("use", "sig");
  return jwk;
}

}  // namespace

Result<SignedToken> SignedToken::parse(std::string_view text) {
  if (const auto parts = split(text, '.'); parts.size() == 3) {
    SignedToken token{.header = decodeObject(parts[0]),
                      .claims = decodeObject(parts[1]),
                      .signedText = std::string(text.substr(0, text.rfind('.'))),
                      .signature = decodeBase64(parts[2], Base64::url).value_or("")};
    if (token.header.isObject() && token.claims.isObject() && !token.signature.empty()) return token;
  }
  return fail(Code::unauthenticated, "The app token is not a signed JWT.");
}

VerifyingKey secretKey(const std::string& secret) {
  return keyOf("", jwt::algorithm::hs256(secret));
}

std::vector<VerifyingKey> publicKeys(JsonView jwk) {
  if (jwk["use"].string("sig") != "sig") return {};
  try {
    if (jwk["kty"].string() == "RSA") return rsaKeys(jwk);
    if (jwk["kty"].string() == "EC") return ellipticKeys(jwk);
    if (jwk["kty"].string() == "OKP" && jwk["crv"].string() == "Ed25519") return ed25519Keys(jwk);
    return {};
  } catch (const std::runtime_error&) {
    // One malformed key must not spoil the others of its set.
    return {};
  }
}

std::string SigningKey::newPem() {
  const jwt::helper::evp_pkey_handle key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"));
  const auto output = jwt::helper::make_mem_buf_bio();
  if (!key || !output ||
      PEM_write_bio_PrivateKey(output.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) != 1) {
    throw std::runtime_error("OpenSSL could not make a signing key");
  }
  std::string pem(BIO_ctrl_pending(output.get()), '\0');
  BIO_read(output.get(), pem.data(), static_cast<int>(pem.size()));
  return pem;
}

SigningKey::SigningKey(const std::string& pem)
    : signatureOf_([algorithm = jwt::algorithm::es256("", pem)](const std::string& text) {
        std::error_code error;
        std::string signature = algorithm.sign(text, error);
        jwt::error::throw_if_error(error);
        return signature;
      }),
      publicJwk_(publicJwkOf(pem)) {}

std::string SigningKey::sign(JsonView claims) const {
  const Json header = Json::object({{"alg", "ES256"}, {"typ", "JWT"}, {"kid", publicJwk_["kid"]}});
  const std::string text = encodePart(header.dump()) + '.' + encodePart(claims.dump());
  return text + '.' + encodePart(signatureOf_(text));
}

}  // namespace mcpstack::appauth
