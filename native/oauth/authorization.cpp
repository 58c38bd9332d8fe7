#include "native/oauth/authorization.h"

#include <algorithm>

#include "native/base/crypto.h"
#include "native/oauth/clients.h"
#include "native/oauth/redirects.h"

namespace mcpstack::oauth {
namespace {

constexpr std::size_t sha256Bytes = 32;

OAuthResult<Callback> readCallback(const store::Sql& sql, const Parameters& parameters,
                                   const std::string& origin) {
  store::OAuthClient client = TRY(identifyClient(sql, parameters));
  std::string uri(parameters["redirect_uri"]);
  if (uri.empty() && client.redirectUris.size() == 1) uri = client.redirectUris.front();

  const auto matches = [&](const std::string& registered) { return redirectMatches(registered, uri); };
  if (std::ranges::none_of(client.redirectUris, matches)) {
    return refuse(ErrorCode::invalid_request, "The redirect_uri is not one that this client has registered.");
  }
  return Callback{std::move(client), std::move(uri), std::string(parameters["state"]), origin};
}

OAuthResult<Authorization> readCodeRequest(const store::Sql& sql, const Parameters& parameters,
                                           const Callback& callback) {
  if (TRY(parameters.require("response_type")) != "code") {
    return refuse(ErrorCode::unsupported_response_type, "The response_type must be code.");
  }
  const std::string_view challenge = parameters["code_challenge"];
  if (parameters["code_challenge_method"] != "S256" ||
      decodeBase64(challenge, Base64::url).value_or("").size() != sha256Bytes) {
    return refuse(ErrorCode::invalid_request,
                  "PKCE is required: send a code_challenge with the method S256.");
  }
  Resource resource = TRY(resourceAtUrl(sql, parameters["resource"], callback.issuer));
  return Authorization{callback, std::move(resource), std::string(challenge)};
}

}  // namespace

std::string Callback::urlWith(QueryParameters outcome) const {
  if (!state.empty()) outcome.emplace_back("state", state);
  outcome.emplace_back("iss", issuer);
  return redirectUri + (redirectUri.contains('?') ? '&' : '?') + formatQuery(outcome);
}

std::string Callback::urlFor(const OAuthError& refusal) const {
  return urlWith({{"error", std::string(nameOf(refusal.code))}, {"error_description", refusal.description}});
}

OAuthResult<Authorization> readAuthorization(const store::Sql& sql, std::string_view query,
                                             const std::string& origin) {
  const Parameters parameters = TRY(Parameters::parse(query));
  const Callback callback = TRY(readCallback(sql, parameters, origin));
  return readCodeRequest(sql, parameters, callback);
}

OAuthResult<std::string> beginAuthorization(const store::Sql& sql, const std::string& query,
                                            const std::string& origin) {
  const Parameters parameters = TRY(Parameters::parse(query));
  const Callback callback = TRY(readCallback(sql, parameters, origin));
  const OAuthResult<Authorization> authorization = readCodeRequest(sql, parameters, callback);
  if (authorization) return "/oauth-connect?" + query;
  // Anyone can register any site, so redirecting there without consent would be an open redirect.
  if (isLoopbackUri(callback.redirectUri)) return callback.urlFor(authorization.error());
  return std::unexpected(authorization.error());
}

}  // namespace mcpstack::oauth
