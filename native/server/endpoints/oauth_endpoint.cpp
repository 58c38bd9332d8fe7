#include "native/server/endpoints/oauth_endpoint.h"

#include <format>

#include "native/base/crypto.h"
#include "native/oauth/authorization.h"
#include "native/oauth/clients.h"
#include "native/oauth/consent.h"
#include "native/oauth/tokens.h"
#include "native/server/endpoints/responses.h"
#include "native/store/engine/guard.h"

namespace mcpstack::server {
namespace {

constexpr int registrationsPerMinute = 20;
constexpr std::size_t maxFormBytes = std::size_t{16} << 10;

Json oauthErrorBody(const oauth::OAuthError& refusal) {
  return Json::object({{"error", nameOf(refusal.code)}, {"error_description", refusal.description}});
}

http::Response oauthResponse(const oauth::OAuthResult<Json>& answer, int success = 200) {
  return answer ? jsonResponse(*answer, success) : jsonResponse(oauthErrorBody(answer.error()), 400);
}

// Keeps the status and headers.
http::Response withOAuthError(http::Response response, const oauth::OAuthError& refusal) {
  response.body = oauthErrorBody(refusal).dump();
  return response;
}

http::Response onlyMethod(const std::string& method) {
  return withOAuthError(methodNotAllowed(method),
                        {oauth::ErrorCode::invalid_request, "This address takes only " + method + "."});
}

http::Response allowOAuthRequests() {
  return {.status = 204,
          .headers = {{"Access-Control-Allow-Methods", "GET, POST"},
                      {"Access-Control-Allow-Headers", "Authorization, *"},
                      {"Access-Control-Max-Age", "86400"}}};
}

oauth::OAuthResult<oauth::Parameters> readForm(const http::Request& request) {
  constexpr std::string_view formType = "application/x-www-form-urlencoded";
  if (mediaType(headerValue(request.headers, "Content-Type")) != formType ||
      request.body.size() > maxFormBytes) {
    return oauth::refuse(oauth::ErrorCode::invalid_request,
                         std::format("The body must be {}, of at most {} bytes.", formType, maxFormBytes));
  }
  oauth::Parameters form = TRY(oauth::Parameters::parse(request.body));

  // Some libraries send a client's id this way even though it has no secret.
  constexpr std::string_view basic = "Basic ";
  if (const auto header = headerValue(request.headers, "Authorization"); header.starts_with(basic)) {
    const std::string credentials = decodeBase64(header.substr(basic.size())).value_or("");
    form.setIfAbsent("client_id", percentDecode(credentials.substr(0, credentials.find(':'))));
  }
  return form;
}

}  // namespace

OAuthEndpoint::OAuthEndpoint(store::Database& database, Doorman& doorman, int rateLimit, Clock clock)
    : database_(database),
      doorman_(doorman),
      requests_(rateLimit, "token requests"),
      registrations_(rateLimit == 0 ? 0 : registrationsPerMinute, "registrations"),
      clock_(std::move(clock)) {}

bool OAuthEndpoint::serves(std::string_view path) {
  return path == consentPath || path == oauth::authorizePath || path == oauth::registerPath ||
         path == oauth::tokenPath || path == oauth::revokePath || path == oauth::serverMetadataPath ||
         path.starts_with(oauth::resourceMetadataPath);
}

Result<http::Response> OAuthEndpoint::handle(const http::Request& request) {
  if (request.path == consentPath) return consent(request);
  if (request.path == oauth::authorizePath) return authorize(request);

  // The rest reads no cookie, so a page of any origin may call it.
  Result<http::Response> served = store::guarded([&] { return serveClient(request); });
  http::Response response =
      served ? *std::move(served)
             : withOAuthError(errorResponse(served.error()),
                              {oauth::ErrorCode::temporarily_unavailable, served.error().message});
  response.headers.emplace_back("Access-Control-Allow-Origin", "*");
  return response;
}

http::Response OAuthEndpoint::challenge(const http::Request& request, Error error) const {
  std::string header = "Bearer";
  if (const auto resource = oauth::resourceAtPath(database_.read(), request.path)) {
    header += std::format(" resource_metadata=\"{}{}{}\"", doorman_.origin(request),
                          oauth::resourceMetadataPath, resource->path());
    if (!headerValue(request.headers, "Authorization").empty()) header += ", error=\"invalid_token\"";
  } else {
    error.message += " " + resource.error().description;
  }
  http::Response response = errorResponse(error);
  response.headers.emplace_back("WWW-Authenticate", std::move(header));
  return response;
}

Result<http::Response> OAuthEndpoint::consent(const http::Request& request) {
  if (request.method != "GET" && request.method != "POST") return methodNotAllowed("GET, POST");
  const access::Caller caller = TRY(doorman_.admitToApi(request));
  TRY(caller.requireSignedIn());
  if (request.method == "GET") {
    const Json description = TRY(oauth::describeConsent(database_.read(), caller, request.query, clock_()));
    return jsonResponse(description);
  }
  const Json decision = TRY(Json::parse(request.body));
  if (!decision["allow"].isBool()) return invalid("allow must be true or false.");
  const std::string url =
      TRY(oauth::decideConsent(database_, caller, request.query, decision["allow"].boolean(), clock_()));
  return jsonResponse(Json::object({{"redirectTo", url}}));
}

http::Response OAuthEndpoint::authorize(const http::Request& request) const {
  if (request.method != "GET") return onlyMethod("GET");
  auto next = oauth::beginAuthorization(database_.read(), request.query, doorman_.origin(request));
  if (next && next->starts_with('/') && doorman_.dashboardUrl()) {
    next->insert(0, doorman_.dashboardUrl()->origin());
  }
  if (next) return redirect(*std::move(next));
  return {.status = 400,
          .headers = {{"Cache-Control", "no-store"}},
          .contentType = "text/plain; charset=utf-8",
          .body = std::format("MCP Stack cannot sign this client in ({}).\n\n{}\n", nameOf(next.error().code),
                              next.error().description)};
}

Result<http::Response> OAuthEndpoint::serveClient(const http::Request& request) {
  if (request.method == "OPTIONS") return allowOAuthRequests();
  if (request.path.starts_with("/.well-known/")) return discover(request);
  if (request.method != "POST") return onlyMethod("POST");

  const Instant now = clock_();
  if (request.path == oauth::registerPath) {
    TRY(registrations_.take(doorman_.addressOf(request)));
    return oauthResponse(oauth::registerClient(database_, request.body, now), 201);
  }
  TRY(requests_.take(doorman_.addressOf(request)));
  return oauthResponse([&]() -> oauth::OAuthResult<Json> {
    const oauth::Parameters form = TRY(readForm(request));
    if (request.path == oauth::tokenPath) {
      return oauth::exchangeToken(database_, form, doorman_.origin(request), now);
    }
    TRY(oauth::revokeToken(database_, form, now));
    return Json::object();
  }());
}

http::Response OAuthEndpoint::discover(const http::Request& request) const {
  if (request.method != "GET") return onlyMethod("GET");
  const std::string origin = doorman_.origin(request);
  if (request.path == oauth::serverMetadataPath) return jsonResponse(oauth::serverMetadata(origin));

  const auto resource =
      oauth::resourceAtPath(database_.read(), request.path.substr(oauth::resourceMetadataPath.size()));
  return resource ? jsonResponse(resource->metadata(origin))
                  : jsonResponse(oauthErrorBody(resource.error()), 404);
}

}  // namespace mcpstack::server
