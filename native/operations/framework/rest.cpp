#include "native/operations/framework/rest.h"

#include "native/operations/all_operations.h"
#include "shared/core/text.h"

namespace mcpstack::operations {
namespace {

std::optional<std::string_view> parameterName(std::string_view segment) {
  if (!segment.starts_with('{')) return std::nullopt;
  return segment.substr(1, segment.size() - 2);
}

std::optional<Json> matchPath(std::string_view pattern, const std::vector<std::string_view>& segments) {
  const auto wanted = split(pattern, '/');
  if (wanted.size() != segments.size()) return std::nullopt;
  Json arguments = Json::object();
  for (const auto [want, segment] : std::views::zip(wanted, segments)) {
    if (const auto name = parameterName(want); name && !segment.empty()) {
      arguments.add(*name, percentDecode(segment));
    } else if (want != segment) {
      return std::nullopt;
    }
  }
  return arguments;
}

Result<> addArgument(Json& arguments, std::string_view name, Json value) {
  // The cap is far above what any operation takes, and keeps the linear search below cheap.
  if (arguments.size() >= 64) return invalid("There are too many arguments.");
  if (arguments[name].exists() && arguments[name] != value) return invalid(quote(name) + " is given twice.");
  arguments.set(name, std::move(value));
  return {};
}

}  // namespace

int httpStatus(Code code) {
  switch (code) {
    case Code::invalid_argument:
      return 400;
    case Code::unauthenticated:
      return 401;
    case Code::quota_exceeded:
      return 402;
    case Code::permission_denied:
      return 403;
    case Code::not_found:
      return 404;
    case Code::conflict:
    case Code::declined:
    case Code::cancelled:
      return 409;
    case Code::too_large:
      return 413;
    case Code::rate_limited:
      return 429;
    case Code::upstream_failed:
      return 502;
    case Code::unavailable:
      return 503;
    default:
      return 500;
  }
}

std::vector<std::string_view> pathParameters(const Operation& operation) {
  std::vector<std::string_view> names;
  for (const std::string_view segment : split(operation.path(), '/')) {
    if (const auto name = parameterName(segment)) names.push_back(*name);
  }
  return names;
}

bool takesBody(const Operation& operation) {
  return operation.method() != "GET" && operation.method() != "DELETE";
}

bool givesCsv(JsonView outputSchema) {
  return outputSchema["properties"]["csv"].exists();
}

Json argumentFromText(JsonView schema, std::string_view text) {
  if (schema["type"].string("string") == "string") return text;
  return Json::parse(text).value_or(Json(text));
}

std::optional<RestCall> matchRestRoute(std::string_view method, std::string_view path) {
  const auto segments = split(path, '/');
  for (const Operation& operation : allOperations()) {
    if (operation.method() != method) continue;
    if (auto arguments = matchPath(operation.path(), segments)) {
      return RestCall{&operation, *std::move(arguments)};
    }
  }
  return std::nullopt;
}

Result<> addRestArguments(RestCall& call, std::string_view query, std::string_view body) {
  const JsonView properties = call.operation->inputSchema["properties"];
  for (const auto& [name, text] : parseQuery(query)) {
    if (properties[name]["writeOnly"].boolean()) {
      return invalid(quote(name) + " is a secret, and belongs in the body.");
    }
    // A list repeats its name for each item, as is the default in OpenAPI.
    if (const JsonView items = properties[name]["items"]; items.exists()) {
      Json list = call.arguments.take(name);
      list.push(argumentFromText(items, text));
      call.arguments.add(name, std::move(list));
    } else {
      TRY(addArgument(call.arguments, name, argumentFromText(properties[name], text)));
    }
  }
  if (trim(body).empty()) return {};

  const Json members = TRY(Json::parse(body));
  if (!members.isObject()) return invalid("The body must be a JSON object.");
  for (const auto [name, value] : members.members()) {
    TRY(addArgument(call.arguments, name, value));
  }
  return {};
}

}  // namespace mcpstack::operations
