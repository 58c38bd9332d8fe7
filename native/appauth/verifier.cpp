#include "native/appauth/verifier.h"

#include <format>

#include "native/access/visitors.h"
#include "native/appauth/guests.h"

namespace mcpstack::appauth {
namespace {

constexpr std::size_t minSecretBytes = 32;
constexpr std::size_t maxIdBytes = 255;
// The issuer's clock may differ from this server's by this much.
constexpr double leewaySeconds = 30;

std::string secretBinding(std::string_view agentId) {
  return std::format("app auth {}", agentId);
}

std::unexpected<Error> refuseToken(std::string_view reason) {
  return fail(Code::unauthenticated, std::format("The app token {}.", reason));
}

Result<> checkSignature(const SignedToken& token, const std::vector<VerifyingKey>& keys) {
  const std::string_view algorithm = token.header["alg"].string();
  const std::string_view keyId = token.header["kid"].string();
  if (token.header["crit"].exists()) return refuseToken("needs an extension that is not supported");
  bool found = false;
  for (const VerifyingKey& key : keys) {
    if (key.algorithm != algorithm || (!key.id.empty() && !keyId.empty() && key.id != keyId)) continue;
    if (key.verifies(token)) return {};
    found = true;
  }
  if (found) return refuseToken("has a wrong signature");
  return refuseToken(std::format("is signed with {}{}, for which the agent has no key", quote(algorithm),
                                 keyId.empty() ? "" : " and the kid " + quote(keyId)));
}

Result<> checkTimes(JsonView claims, Instant now) {
  const double seconds = std::chrono::duration<double>(now.time_since_epoch()).count();
  constexpr double secondsPerYear = 365.0 * 24 * 60 * 60;
  if (!claims["exp"].isNumber()) return refuseToken("has no exp claim");
  if (claims["exp"].number() + leewaySeconds <= seconds) return refuseToken("has expired");
  if (claims["exp"].number() > seconds + secondsPerYear) {
    return refuseToken("lasts for more than a year. Its exp must be in seconds, not milliseconds");
  }
  if (claims["nbf"].number() - leewaySeconds > seconds) return refuseToken("is not valid yet");
  return {};
}

// Cognito's access tokens name their app in client_id, and Clerk's session tokens in azp.
JsonView audienceOf(JsonView claims) {
  if (claims["aud"].exists()) return claims["aud"];
  return claims["client_id"].exists() ? claims["client_id"] : claims["azp"];
}

Result<> checkParties(JsonView claims, const store::AppAuth& auth) {
  if (claims["iss"].string() != auth.issuer) {
    return refuseToken(std::format("has the issuer {}, and the agent expects {}",
                                   quote(claims["iss"].string()), quote(auth.issuer)));
  }
  const JsonView audience = audienceOf(claims);
  const auto isExpected = [&](JsonView name) { return name.string() == auth.audience; };
  if (isExpected(audience) || std::ranges::any_of(audience.items(), isExpected)) return {};
  return refuseToken(std::format("has the audience {}, and the agent expects {}",
                                 shorten(audience.dump(), maxIdBytes), quote(auth.audience)));
}

// A claim's name may contain dots, as Auth0's URL-like names do. If no claim has the whole name, it is a
// path.
JsonView findClaim(JsonView claims, std::string_view name) {
  if (claims[name].exists()) return claims[name];
  for (const std::string_view step : split(name, '.')) {
    claims = claims[step];
  }
  return claims;
}

Result<std::string> readId(JsonView claims, std::string_view name) {
  const JsonView claim = findClaim(claims, name);
  std::string id = claim.isInteger() ? claim.dump() : claim.copyString();
  if (!id.empty() && id.size() <= maxIdBytes) return id;
  return refuseToken(std::format("needs the claim {}, as a whole number or text of up to {} bytes",
                                 quote(name), maxIdBytes));
}

}  // namespace

Result<std::string> sealSharedSecret(const SecretBox& box, std::string_view agentId,
                                     std::string_view secret) {
  secret = trim(secret);
  if (secret.size() < minSecretBytes) {
    return invalid(
        std::format("sharedSecret must have at least {} characters. Make one with: openssl rand -hex 32",
                    minSecretBytes));
  }
  return box.seal(secret, secretBinding(agentId));
}

Result<access::Caller> Verifier::identify(const store::Agent& agent, std::string_view appToken, Instant now) {
  if (!agent.appAuth) return refuseToken("cannot be checked, since app auth is not set up for this agent");
  const SignedToken token = TRY(SignedToken::parse(appToken));
  const KeySets::Keys keys = TRY(keysFor(agent, token));
  TRY(checkSignature(token, *keys));
  TRY(checkTimes(token.claims, now));
  TRY(checkParties(token.claims, *agent.appAuth));
  if (const auto guest = describeGuest(token.claims)) {
    if (!agent.appAuth->required) return access::anonymousVisitor(agent);
    return fail(Code::unauthenticated,
                std::format("This agent is for signed-in users, and the app token is for {}.", *guest));
  }

  const std::string subject = TRY(readId(token.claims, "sub"));
  std::optional<std::string> tenant;
  if (const auto& claim = agent.appAuth->tenantClaim) tenant = TRY(readId(token.claims, *claim));
  return access::verifiedVisitor(agent, subject, tenant);
}

Result<KeySets::Keys> Verifier::keysFor(const store::Agent& agent, const SignedToken& token) {
  const store::AppAuth& auth = agent.appAuth.value();
  if (auth.jwksUrl) {
    return keySets_.find(*auth.jwksUrl, token.header["kid"].string(), std::chrono::steady_clock::now());
  }
  const auto secret = box_.open(auth.sealedSecret.value(), secretBinding(agent.id));
  if (!secret) return fail(Code::unavailable, "The agent's shared secret cannot be read. Set it again.");
  return std::make_shared<const std::vector<VerifyingKey>>(1, secretKey(*secret));
}

}  // namespace mcpstack::appauth
