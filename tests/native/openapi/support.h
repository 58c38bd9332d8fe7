#pragma once

#include <gmock/gmock.h>

#include "native/openapi/openapi.h"
#include "shared/core/schema.h"

namespace mcpstack::openapi {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

inline net::Url address(std::string_view text) {
  return net::Url::parse(text).value();
}

inline Api compiled(std::string_view text, const std::optional<net::Url>& source = std::nullopt) {
  Result<Api> api = compile(text, source);
  if (!api) throw std::runtime_error(api.error().message);
  return *std::move(api);
}

inline std::string refusalOf(std::string_view text) {
  const Result<Api> api = compile(text, std::nullopt);
  return api ? "accepted" : api.error().message;
}

// Compiles a spec with one operation, which is given in YAML's flow style.
inline Operation operationAt(const std::string& path, const std::string& pathItem,
                             const std::string& rest = "", const std::string& version = "openapi: 3.0.3") {
  return compiled(version + "\npaths: {'" + path + "': " + pathItem + "}\n" + rest).operations.at(0);
}

inline Operation postOf(const std::string& media, const std::string& content, const std::string& rest = "") {
  return operationAt(
      "/x", "{post: {requestBody: {required: true, content: {'" + media + "': " + content + "}}}}", rest);
}

// Checks the arguments and builds the request, as the gateway does.
inline Result<net::Request> call(const Operation& operation, std::string_view argumentText) {
  const Json arguments = Json::parse(argumentText).value();
  TRY(validate(Json::literal(operation.tool.inputSchema), arguments));
  return buildRequest(Json::literal(operation.binding), address("https://api.test/v1/"), arguments);
}

inline std::string failureOf(const Operation& operation, std::string_view arguments) {
  const auto request = call(operation, arguments);
  return request ? "accepted" : request.error().message;
}

inline std::string targetOf(const Operation& operation, std::string_view arguments) {
  const auto request = call(operation, arguments);
  return request ? request->url.text().substr(request->url.origin().size()) : request.error().message;
}

inline std::string bodyOf(const Operation& operation, std::string_view arguments) {
  const auto request = call(operation, arguments);
  return request ? request->body : request.error().message;
}

}  // namespace mcpstack::openapi
