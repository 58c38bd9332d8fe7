#include "native/oauth/consent.h"

#include <format>

#include "native/base/crypto.h"
#include "native/oauth/authorization.h"
#include "native/oauth/redirects.h"
#include "native/oauth/tokens.h"
#include "native/store/tables/names.h"
#include "native/store/tables/servers.h"

namespace mcpstack::oauth {
namespace {

Result<Authorization> authorizationFor(const store::Sql& sql, const access::Caller& caller,
                                       std::string_view query, Instant now) {
  const auto token = store::findLiveToken(sql, caller.token.digest, now);
  if (!token || token->purpose != store::TokenPurpose::session) {
    return fail(Code::permission_denied, "Only a person who is signed in can consent, not an API key.");
  }
  OAuthResult<Authorization> authorization = readAuthorization(sql, query, caller.request.origin);
  if (!authorization) return invalid(authorization.error().description);
  if (!authorization->resource.isVisibleTo(caller.principal)) {
    return fail(
        Code::permission_denied,
        std::format("You are signed in as {}, who has no access to this Gateway.", caller.principal.label));
  }
  return *std::move(authorization);
}

Json reachableServers(const store::Sql& sql, const access::Principal& principal, const Resource& resource) {
  Json servers = Json::array();
  for (const store::Server& server : store::listLinkedServers(sql, resource.gateway.id)) {
    if (resource.id != resource.gateway.id && resource.id != server.id) continue;
    const access::Object object = access::objectOf(access::ObjectType::server, server, "");
    if (!principal.has(access::Relation::viewer, object)) continue;
    servers.push(Json::object({{"id", server.id},
                               {"name", server.name},
                               {"canWrite", principal.has(access::Relation::editor, object)}}));
  }
  return servers;
}

store::Grant recordGrant(store::Transaction& transaction, const access::Caller& caller,
                         const Authorization& authorization, Instant now) {
  const auto& [callback, resource, challenge] = authorization;
  store::Grant grant{.id = newId("grant"),
                     .gatewayId = resource.gateway.id,
                     .userId = caller.principal.id,
                     .clientId = callback.client.id,
                     .clientName = callback.client.name,
                     .resourceId = resource.id,
                     .createdAt = now,
                     .renewedAt = now};
  store::saveGrant(transaction, grant);
  store::addAuditEvent(
      transaction,
      {.at = now,
       .organizationId = resource.gateway.organizationId,
       .actor = caller.principal.label,
       .operation = "createGrant",
       .targetId = grant.gatewayId,
       .summary = std::format("Let {} in through {}", grant.clientName, resource.gateway.name),
       .changes = {{"Grant", std::nullopt, grant.id},
                   {"Endpoint", std::nullopt,
                    std::format("{} ({})", store::displayName(transaction, resource.id), resource.path())},
                   {"Redirect URI", std::nullopt, callback.redirectUri}}});
  return grant;
}

}  // namespace

Result<Json> describeConsent(const store::Sql& sql, const access::Caller& caller, std::string_view query,
                             Instant now) {
  const auto [callback, resource, challenge] = TRY(authorizationFor(sql, caller, query, now));
  return Json::object({{"clientName", callback.client.name},
                       {"redirectUri", callback.redirectUri},
                       {"isLoopback", isLoopbackUri(callback.redirectUri)},
                       {"user", caller.principal.label},
                       {"gatewayName", resource.gateway.name},
                       {"spansGateway", resource.id == resource.gateway.id},
                       {"servers", reachableServers(sql, caller.principal, resource)}});
}

Result<std::string> decideConsent(store::Database& database, access::Caller caller, std::string_view query,
                                  bool allow, Instant now) {
  return database.write([&](store::Transaction& transaction) -> Result<std::string> {
    TRY(access::reauthenticate(transaction, caller, now));
    const Authorization authorization = TRY(authorizationFor(transaction, caller, query, now));
    const Callback& callback = authorization.callback;
    if (!allow) return callback.urlFor({ErrorCode::access_denied, "The user denied access."});

    const store::Grant grant = recordGrant(transaction, caller, authorization, now);
    const std::string code = issueCode(transaction, grant, callback.redirectUri, authorization.codeChallenge);
    return callback.urlWith({{"code", code}});
  });
}

}  // namespace mcpstack::oauth
