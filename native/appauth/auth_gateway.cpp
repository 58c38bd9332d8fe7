#include "native/appauth/auth_gateway.h"

namespace mcpstack::appauth {
namespace {

constexpr std::string_view signingKeySetting = "signingKey";
constexpr std::int64_t tokenLifetimeSeconds = 120;

}  // namespace

Result<SigningKey> loadSigningKey(store::Database& database, const SecretBox& box) {
  auto sealed = store::findSetting(database.read(), signingKeySetting);
  if (!sealed) {
    sealed = box.seal(SigningKey::newPem(), signingKeySetting);
    database.write([&](store::Transaction& transaction) {
      store::saveSetting(transaction, signingKeySetting, *sealed);
    });
  }
  const auto pem = box.open(*sealed, signingKeySetting);
  if (!pem) return fail(Code::unavailable, "The signing key in the database is damaged.");
  return SigningKey(*pem);
}

std::string AuthGateway::tokenFor(const access::Caller& caller, const store::Server& server) const {
  const std::int64_t now = std::chrono::floor<std::chrono::seconds>(clock_()).time_since_epoch().count();
  Json claims = Json::object({{"iss", issuer_},
                              {"iat", now},
                              {"exp", now + tokenLifetimeSeconds},
                              {"jti", newId("tok")},
                              {"organization", server.organizationId.value()}});
  const std::optional<access::Visitor>& visitor = caller.visitor;
  if (const auto agentId = visitor ? visitor->agentId : caller.agentId) claims.add("agent", *agentId);

  if (!visitor) {
    claims.add("aud", server.id + ":member").add("member", caller.principal.id);
  } else if (!visitor->subject) {
    claims.add("aud", server.id + ":anonymous");
  } else {
    claims.add("aud", server.id).add("sub", *visitor->subject);
    if (visitor->tenant) claims.add("tenant", *visitor->tenant);
  }
  return key_.sign(claims);
}

Json AuthGateway::publicKeySet() const {
  return Json::object({{"keys", Json::array({key_.publicJwk()})}});
}

}  // namespace mcpstack::appauth
