#include "demo/helpdesk/helpdesk.h"

#include "demo/samples/sample_apis.h"
#include "native/base/embedded.h"
#include "native/server/endpoints/responses.h"

namespace mcpstack {

std::span<const EmbeddedFile> helpdeskFiles();

namespace demo {
namespace {

constexpr std::string_view accountCookie = "helpdesk_account=";

std::optional<http::Response> builtFile(std::string_view path) {
  const auto file = std::ranges::find(helpdeskFiles(), path, &EmbeddedFile::path);
  if (file == helpdeskFiles().end()) return std::nullopt;
  const char* type = path.ends_with(".js")     ? "text/javascript"
                     : path.ends_with(".css")  ? "text/css"
                     : path.ends_with(".wasm") ? "application/wasm"
                                               : "text/html; charset=utf-8";
  return http::Response{.contentType = type, .body = std::string(file->content)};
}

}  // namespace

Helpdesk::Helpdesk(const std::string& serviceUrl, std::function<ChatSettings()> settings)
    : serviceUrl_(serviceUrl),
      settings_(std::move(settings)),
      gatewayTokens_(serviceUrl, std::string(helpdeskServerId)) {
  Json data = Json::literal(sampleFile("helpdesk/tenants.json"));
  accounts_ = data.take("accounts");
  const Json defaults = Json::literal(R"({"status": "open", "priority": "normal", "notes": []})");
  tickets_.try_emplace("", data["sandbox"], defaults);
  for (const auto [tenant, tickets] : data["tickets"].members()) {
    tickets_.try_emplace(std::string(tenant), tickets, defaults);
  }
}

std::optional<Result<http::Response>> Helpdesk::handle(const http::Request& request) {
  const std::string_view file = std::string_view(request.path).substr(1);
  const std::vector<std::string_view> segments = split(file, '/');
  const std::span path(segments);
  if (path[0].empty() || path[0] == "tickets") return page();
  if (path.size() < 2) return std::nullopt;
  if (path[0] == "helpdesk" && path[1] == "tickets") return handleApi(request, path.subspan(2));
  if (path[0] == "app") return handleApp(request, path.subspan(1));
  return builtFile(file);
}

// The tenant comes from the verified token alone. A call without one gets a sandbox that is no tenant's, so
// that a server made from this API's spec works before it has a credential.
Result<http::Response> Helpdesk::handleApi(const http::Request& request,
                                           std::span<const std::string_view> path) {
  const std::string_view authorization = headerValue(request.headers, "Authorization");
  const std::string token(authorization.substr(authorization.find(' ') + 1));
  const std::string tenant = authorization.empty() ? "" : TRY(gatewayTokens_.tenantOf(token));
  const auto tickets = tickets_.find(tenant);
  if (tickets == tickets_.end())
    return fail(Code::permission_denied, "No tenant is named " + quote(tenant) + ".");
  return tickets->second.handle(request, path);
}

Result<http::Response> Helpdesk::handleApp(const http::Request& request,
                                           std::span<const std::string_view> path) {
  // Requiring JSON prevents cross-site request forgery, since another site's form cannot send this type.
  if (request.method != "GET" && headerValue(request.headers, "Content-Type") != "application/json") {
    return invalid("The body must be application/json.");
  }
  const JsonView account = signedInAccount(request);
  const std::string tenant = account["tenantId"].copyString();
  if (path[0] == "tickets") return tickets_.at(tenant).handle(request, path.subspan(1));

  if (path[0] == "chat-token") {
    if (request.method != "POST") return server::methodNotAllowed("POST");
    const std::string token = signAppToken(settings_().sharedSecret, account["id"].copyString(), tenant);
    return server::jsonResponse(Json::object({{"token", token}}));
  }
  if (path[0] != "session") return fail(Code::not_found, "There is nothing at " + quote(request.path) + ".");
  if (request.method == "GET") {
    Json chat = Json::object(
        {{"serviceUrl", serviceUrl_}, {"agentId", helpdeskAgentId}, {"embedKey", settings_().embedKey}});
    return server::jsonResponse(
        Json::object({{"account", account}, {"accounts", accounts_}, {"chat", std::move(chat)}}));
  }

  const Json body = TRY(Json::parse(request.body));
  const JsonView chosen = findAccount(body["accountId"].string());
  if (!chosen.exists()) return invalid("No account has that accountId.");
  http::Response response = server::jsonResponse(chosen);
  response.headers.emplace_back("Set-Cookie", std::string(accountCookie) + chosen["id"].copyString() +
                                                  "; Path=/app; HttpOnly; SameSite=Strict");
  return response;
}

// The policy is the strict one that the guide to embedding gives.
http::Response Helpdesk::page() const {
  http::Response response = builtFile("index.html").value();
  response.headers.emplace_back(
      "Content-Security-Policy",
      "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; "
      "connect-src 'self' " +
          serviceUrl_);
  return response;
}

JsonView Helpdesk::findAccount(std::string_view id) const {
  for (const JsonView account : accounts_.items()) {
    if (account["id"].string() == id) return account;
  }
  return {};
}

// A sample has no passwords: a visitor is the account that they chose, or else the first.
JsonView Helpdesk::signedInAccount(const http::Request& request) const {
  for (const std::string_view cookie : split(headerValue(request.headers, "Cookie"), ';')) {
    if (!trim(cookie).starts_with(accountCookie)) continue;
    const JsonView account = findAccount(trim(cookie).substr(accountCookie.size()));
    if (account.exists()) return account;
  }
  return accounts_.at(0);
}

}  // namespace demo
}  // namespace mcpstack
