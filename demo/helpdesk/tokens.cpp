#include "demo/helpdesk/tokens.h"

#include <jwt-cpp/jwt.h>

namespace mcpstack::demo {

std::string signAppToken(const std::string& secret, const std::string& subject, const std::string& tenant) {
  return jwt::create()
      .set_issuer(std::string(helpdeskIssuer))
      .set_audience(std::string(helpdeskAudience))
      .set_subject(subject)
      .set_payload_claim(std::string(helpdeskTenantClaim), jwt::claim(tenant))
      .set_issued_now()
      .set_expires_in(std::chrono::minutes(5))
      .sign(jwt::algorithm::hs256(secret));
}

GatewayTokens::GatewayTokens(std::string serviceUrl, std::string serverId)
    : serviceUrl_(std::move(serviceUrl)), serverId_(std::move(serverId)) {}

Result<std::string> GatewayTokens::publicKey(const std::string& keyId) {
  const std::scoped_lock lock(mutex_);
  const auto findKey = [&] {
    for (const JsonView key : keySet_["keys"].items()) {
      if (key["kid"].string() == keyId) return key;
    }
    return JsonView();
  };
  if (!findKey().exists()) {
    const auto response = http_.send({.url = TRY(net::Url::parse(serviceUrl_ + "/.well-known/jwks.json"))});
    if (!response || !response->ok())
      return fail(Code::unavailable, "The signing keys could not be fetched.");
    keySet_ = TRY(Json::parse(response->body));
  }
  const JsonView key = findKey();
  if (!key.exists()) return fail(Code::unauthenticated, "The token's signing key is unknown.");
  return jwt::helper::create_public_key_from_ec_components(key["crv"].copyString(), key["x"].copyString(),
                                                           key["y"].copyString());
}

Result<std::string> GatewayTokens::tenantOf(const std::string& token) {
  try {
    const auto decoded = jwt::decode(token);
    const bool isMember = decoded.get_audience().contains(serverId_ + ":member");
    const std::string key = TRY(publicKey(decoded.get_key_id()));
    jwt::verify()
        .allow_algorithm(jwt::algorithm::es256(key))
        .with_issuer(serviceUrl_)
        .with_audience(isMember ? serverId_ + ":member" : serverId_)
        .verify(decoded);
    return isMember ? "" : decoded.get_payload_claim("tenant").as_string();
  } catch (const std::exception& error) {
    return fail(Code::unauthenticated, std::string("The token is not valid: ") + error.what() + ".");
  }
}

}  // namespace mcpstack::demo
