#include "native/server/rest_endpoint.h"

#include <format>

#include "native/operations/rest.h"
#include "native/server/responses.h"

namespace mcpstack::server {
namespace {

constexpr int passwordAttemptsPerMinute = 10;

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

RestEndpoint::RestEndpoint(const operations::Registry& registry, Doorman& doorman, bool limitAttempts)
    : registry_(registry),
      doorman_(doorman),
      passwordAttempts_(limitAttempts ? passwordAttemptsPerMinute : 0, "password attempts") {}

Result<http::Response> RestEndpoint::handle(const http::Request& request, std::string_view path) {
  if (path == "/openapi.json" && request.method == "GET") {
    static const Json description = operations::describeRestApi();
    return jsonResponse(description);
  }
  auto call = operations::matchRestRoute(request.method, path);
  if (!call) return explainMissingRoute(request, path);

  const operations::Operation& operation = *call->operation;
  const bool open = operation.spec.audience == operations::Audience::anyone;
  const access::Caller caller = TRY(open ? doorman_.admitAnyone(request) : doorman_.admitToApi(request));
  if (!open) TRY(caller.requireSignedIn());
  TRY(operations::addRestArguments(*call, request.query, request.body));
  const Json result = TRY(execute(request, caller, operation, call->arguments));

  http::Response response = result["csv"].isString() ? csvResponse(result) : jsonResponse(result);
  if (open && result["token"].isString()) {
    response.headers.emplace_back("Set-Cookie", doorman_.sessionCookie(request, result["token"].string()));
  } else if (operation.spec.name == "signOut") {
    response.headers.emplace_back("Set-Cookie", doorman_.sessionCookie(request, ""));
  }
  return response;
}

Result<Json> RestEndpoint::execute(const http::Request& request, const access::Caller& caller,
                                   const operations::Operation& operation, JsonView arguments) {
  if (!arguments["password"].exists() && !arguments["arguments"]["password"].exists()) {
    return registry_.execute(caller, operation, arguments);
  }
  // By account and address together, so that guessing from one place does not lock its owner out.
  const std::string account = digest(
      operation.spec.name == "signIn" ? lowercase(trim(arguments["email"].string())) : caller.principal.id);
  const std::string key = doorman_.addressOf(request) + account;
  TRY(passwordAttempts_.take(key, registry_.services().clock()));
  Json result = TRY(registry_.execute(caller, operation, arguments));
  passwordAttempts_.forget(key);
  return result;
}

}  // namespace mcpstack::server
