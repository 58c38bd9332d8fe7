#include "native/server/endpoints/rest.h"

#include <format>

#include "native/operations/framework/openapi_document.h"
#include "native/operations/framework/rest.h"
#include "native/server/admission/cookies.h"
#include "native/server/endpoints/responses.h"
#include "native/server/routing/request_context.h"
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

// Returns the email of the account whose password the operation checks, or nothing if it only sets one.
Result<std::optional<std::string>> emailToCheck(const operations::Registry& registry,
                                                const access::Caller& caller,
                                                const operations::Operation& operation, JsonView arguments) {
  if (operation.spec.name == "signIn") return arguments["email"].copyString();
  if (operation.spec.name != "redeemLink") return caller.principal.label;

  // Whoever can invite an account could otherwise guess at its password through the invitation.
  const Json link = TRY(registry.execute(caller, *operations::findOperation("inspectLink"),
                                         Json::object({{"token", arguments["token"].string()}})));
  if (link["purpose"].string() != "invitation" || !link["hasAccount"].boolean()) return std::nullopt;
  return link["email"].copyString();
}

// Runs an operation that is given a password, within the limits on guessing one.
Result<http::Response> serveWithPassword(const RequestContext& context,
                                         const operations::Operation& operation, JsonView arguments) {
  Services& services = context.services;
  const http::Request& request = context.request;
  const access::Caller& caller = context.caller;
  const auto execute = [&] { return services.registry.execute(caller, operation, arguments); };
  const std::optional<std::string> email = TRY(emailToCheck(services.registry, caller, operation, arguments));
  const Json result =
      TRY(email ? services.passwordGuard.attempt(request, caller.token, *email, execute) : execute());

  http::Response response = jsonResponse(result);
  const std::string_view token = result["token"].string();
  if (!token.empty()) sessionCookie.set(token, services.origins, request, response);
  // The operation has succeeded, and must be reported so even if remembering the client fails.
  std::ignore = store::guarded([&]() -> Result<> {
    const access::Caller user =
        token.empty() ? caller : TRY(access::authenticate(services.database.read(), token, services.clock()));
    services.passwordGuard.remember(request, user.principal.id, response);
    return {};
  });
  return response;
}

}  // namespace

Result<http::Response> serveRestApi(const RequestContext& context) {
  Services& services = context.services;
  const http::Request& request = context.request;
  const std::string_view path = std::string_view(request.path).substr(operations::apiPrefix.size());
  if (path == "/openapi.json" && request.method == "GET") {
    static const Json description = operations::describeRestApi();
    return jsonResponse(description);
  }
  auto call = operations::matchRestRoute(request.method, path);
  if (!call) return explainMissingRoute(request, path);

  const operations::Operation& operation = *call->operation;
  const bool isOpenToAnyone = operation.spec.audience == operations::Audience::anyone;
  access::Caller& caller = context.caller;
  caller = TRY(isOpenToAnyone ? services.authenticator.anonymous(request)
                              : services.authenticator.member(request));
  TRY(operations::addRestArguments(*call, request.query, request.body));
  const JsonView arguments = call->arguments;
  // The preview of a write has that write's arguments inside its own.
  if (arguments["password"].exists() || arguments["arguments"]["password"].exists()) {
    return serveWithPassword(context, operation, arguments);
  }

  const PendingRequests::Entry pending(services.pendingRequests, request, caller.limits.stop);
  if (!operation.writes()) caller.limits.stop = pending.stopToken();
  const Json result = TRY(services.registry.execute(caller, operation, arguments));
  http::Response response = result["csv"].isString() ? csvResponse(result) : jsonResponse(result);
  if (operation.spec.name == "signOut") sessionCookie.set("", services.origins, request, response);
  return response;
}

}  // namespace mcpstack::server
