#include "native/access/caller.h"

#include "native/access/visitors.h"
#include "native/base/crypto.h"
#include "native/store/tables/gateways.h"
#include "native/store/tables/grants.h"

namespace mcpstack::access {
namespace {

std::unexpected<Error> invalidToken() {
  return fail(Code::unauthenticated, "The token is wrong, expired or revoked. Sign in again.");
}

// The prefixes let people and secret scanners tell what a token is.
std::string_view prefixOf(store::TokenPurpose purpose) {
  using enum store::TokenPurpose;
  switch (purpose) {
    case session:
      return "mcpstack_st";
    case api_key:
      return "mcpstack_sk";
    case oauth_access:
      return "mcpstack_at";
    case oauth_refresh:
      return "mcpstack_rt";
    default:
      return "mcpstack_once";
  }
}

}  // namespace

Result<Caller> authenticate(const store::Sql& sql, std::string_view token, Instant now) {
  if (isEmbedKey(token)) {
    return fail(Code::unauthenticated, "An embed key is good only for talking to its own agent.");
  }
  Caller caller{.token = {.digest = digest(token)}};
  TRY(reauthenticate(sql, caller, now));
  return caller;
}

Result<> reauthenticate(const store::Sql& sql, Caller& caller, Instant now) {
  using enum store::TokenPurpose;
  if (caller.visitor) return checkStillAdmitted(sql, caller);
  const auto token = store::findLiveToken(sql, caller.token.digest, now);
  if (!token) return invalidToken();

  std::string subject = token->subject;
  if (token->purpose == oauth_access) {
    const auto grant = store::findGrant(sql, subject);
    if (!grant || grant->revokedAt) return invalidToken();
    subject = grant->userId;
    caller.token.audience = grant->resourceId;
    caller.route.gatewayId = grant->gatewayId;
  } else if (token->purpose != session && token->purpose != api_key) {
    return invalidToken();
  }

  auto principal = loadPrincipal(sql, subject);
  if (!principal) return invalidToken();
  caller.principal = *std::move(principal);
  if (caller.organizationId.empty()) {
    // A session may have switched to another of its user's organizations.
    const std::string chosen = token->details["organizationId"].copyString();
    caller.organizationId = caller.principal.roleIn(chosen) ? chosen : caller.principal.defaultOrganization();
  }
  return {};
}

std::optional<Principal> loadPrincipal(const store::Sql& sql, const std::string& id) {
  if (const auto user = store::findUser(sql, id)) {
    return Principal{id, user->email, user->name, store::relationshipsOf(sql, id)};
  }
  if (const auto key = store::findApiKey(sql, id)) {
    return Principal{id, "API key " + key->name, key->name, store::relationshipsOf(sql, id)};
  }
  return std::nullopt;
}

std::string issueToken(store::Transaction& transaction, store::Token token) {
  std::string secret = newToken(prefixOf(token.purpose));
  token.digest = digest(secret);
  store::saveToken(transaction, token);
  return secret;
}

}  // namespace mcpstack::access
