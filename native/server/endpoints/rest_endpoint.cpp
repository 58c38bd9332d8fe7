#include "native/server/endpoints/rest_endpoint.h"

#include <format>

#include "native/operations/framework/rest.h"
#include "native/server/endpoints/responses.h"
#include "native/store/engine/guard.h"

namespace mcpstack::server {
namespace {

Result<http::Response> explainMissingRoute(const http::Request& request, std::string_view path) {
  std::vector<std::string_view> allowed;
  for (const std::string_view method : {"GET", "POST", "PUT", "PATCH", "DELETE"}) {
    if (operations::matchRestRoute(method, path)) allowed.push_back(method);
  }
  if (!allowed.empty()) return methodNotAllowed(join(allowed, ", "));
  return fail(Code::not_found,
              std::format("The API has no {}. /api/v1/openapi.json lists what it has.", quote(request.path)));
}

http::Response csvResponse(JsonView file) {
  return {.headers = {{"Content-Disposition",
                       std::format("attachment; filename=\"{}\"", file["fileName"].string())},
                      {"Cache-Control", "no-store"}},
          .contentType = "text/csv; charset=utf-8",
          .body = file["csv"].copyString()};
}

}  // namespace

RestEndpoint::RestEndpoint(const operations::Registry& registry, Doorman& doorman, PendingRequests& pending)
    : registry_(registry),
      doorman_(doorman),
      pending_(pending),
      passwords_(registry.services().database, doorman, registry.services().clock) {}

Result<http::Response> RestEndpoint::handle(const http::Request& request, std::string_view path) {
  if (path == "/openapi.json" && request.method == "GET") {
    static const Json description = operations::describeRestApi();
    return jsonResponse(description);
  }
  auto call = operations::matchRestRoute(request.method, path);
  if (!call) return explainMissingRoute(request, path);

  const operations::Operation& operation = *call->operation;
  const bool open = operation.spec.audience == operations::Audience::anyone;
  access::Caller caller = TRY(open ? doorman_.admitAnyone(request) : doorman_.admitToApi(request));
  if (!open) TRY(caller.requireSignedIn());
  TRY(operations::addRestArguments(*call, request.query, request.body));
  const JsonView arguments = call->arguments;
  // The preview of a write has that write's arguments inside its own.
  if (arguments["password"].exists() || arguments["arguments"]["password"].exists()) {
    return serveWithPassword(request, caller, operation, arguments);
  }

  const PendingRequests::Entry pending(pending_, request, caller);
  if (!operation.writes) caller.limits.stop = pending.stopToken();
  const Json result = TRY(registry_.execute(caller, operation, arguments));
  http::Response response = result["csv"].isString() ? csvResponse(result) : jsonResponse(result);
  if (operation.spec.name == "signOut") {
    response.headers.emplace_back("Set-Cookie", doorman_.sessionCookie(request, ""));
  }
  return response;
}

Result<http::Response> RestEndpoint::serveWithPassword(const http::Request& request,
                                                       const access::Caller& caller,
                                                       const operations::Operation& operation,
                                                       JsonView arguments) {
  const auto execute = [&] { return registry_.execute(caller, operation, arguments); };
  const std::optional<std::string> email = TRY(emailToCheck(caller, operation, arguments));
  const Json result = TRY(email ? passwords_.attempt(request, caller, *email, execute) : execute());

  http::Response response = jsonResponse(result);
  const std::string_view token = result["token"].string();
  if (!token.empty()) response.headers.emplace_back("Set-Cookie", doorman_.sessionCookie(request, token));
  // The operation has succeeded, and must be reported so even if this fails.
  std::ignore = store::guarded([&]() -> Result<> {
    const operations::Services& services = registry_.services();
    const access::Caller user =
        token.empty() ? caller : TRY(access::authenticate(services.database.read(), token, services.clock()));
    passwords_.remember(request, user.principal.id, response);
    return {};
  });
  return response;
}

// Whose password the operation would check. Nothing if it only sets one.
Result<std::optional<std::string>> RestEndpoint::emailToCheck(const access::Caller& caller,
                                                              const operations::Operation& operation,
                                                              JsonView arguments) const {
  if (operation.spec.name == "signIn") return arguments["email"].copyString();
  if (operation.spec.name != "redeemLink") return caller.principal.label;

  // Whoever can invite an account could otherwise guess at its password through the invitation.
  const Json link = TRY(registry_.execute(caller, *operations::findOperation("inspectLink"),
                                          Json::object({{"token", arguments["token"].string()}})));
  if (link["purpose"].string() != "invitation" || !link["hasAccount"].boolean()) return std::nullopt;
  return link["email"].copyString();
}

}  // namespace mcpstack::server
