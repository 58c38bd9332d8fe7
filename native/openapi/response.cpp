#include <format>

#include "native/base/crypto.h"
#include "native/openapi/excerpt.h"
#include "native/openapi/openapi.h"
#include "native/openapi/syntax.h"

namespace mcpstack::openapi {
namespace {

std::unexpected<Failure> failureFrom(const net::Response& response) {
  std::string message = std::format("The API answered {}", response.status);
  if (const auto seconds = parseInteger(headerValue(response.headers, "Retry-After"))) {
    message += " (retry after " + counted(*seconds, "second") + ")";
  }
  const std::string excerpt = excerptOf(response.body);
  message += excerpt.empty() ? "." : ": " + excerpt;
  const bool isAuth = response.status == 401 || response.status == 403;
  return upstreamFailure(isAuth ? Stage::auth : Stage::upstream, std::move(message), response.status);
}

Json textBlock(std::string_view text) {
  return Json::object({{"type", "text"}, {"text", text}});
}

Json emptyBlock(const net::Response& response) {
  std::string text = std::format("The API answered {} with no content.", response.status);
  // A 201 often names what it created only here.
  const std::string_view location = headerValue(response.headers, "Location");
  if (!location.empty()) text.append(" Location: ").append(location);
  return textBlock(text);
}

Json contentBlock(const net::Response& response, const std::string& type) {
  if (response.body.empty()) return emptyBlock(response);
  if (isTextMedia(type) || isJsonMedia(type)) return textBlock(withoutByteOrderMark(response.body));
  for (const std::string_view kind : {"image", "audio"}) {
    if (type.starts_with(std::string(kind) + "/")) {
      return Json::object({{"type", kind}, {"data", encodeBase64(response.body)}, {"mimeType", type}});
    }
  }
  const bool isUnlabelled = isOneOf(type, {"", "application/x-www-form-urlencoded"});
  if (isUnlabelled && isUtf8(response.body) && !response.body.contains('\0')) return textBlock(response.body);

  // The query is left out, since it may hold a key.
  Json resource = Json::object({{"uri", response.url.origin() + response.url.path},
                                {"mimeType", type.empty() ? "application/octet-stream" : type},
                                {"blob", encodeBase64(response.body)}});
  return Json::object({{"type", "resource"}, {"resource", std::move(resource)}});
}

}  // namespace

ToolResult readResponse(const net::Response& response) {
  if (!response.ok()) return failureFrom(response);

  ToolOutput output{.statusCode = response.status};
  const std::string type = mediaType(headerValue(response.headers, "Content-Type"));
  if (isJsonMedia(type) || type.empty()) {
    if (Result<Json> json = Json::parse(withoutByteOrderMark(response.body))) {
      output.structured = json->isObject() ? *std::move(json) : Json::object({{"result", *std::move(json)}});
      return output;
    }
  }
  output.content.push(contentBlock(response, type));
  return output;
}

}  // namespace mcpstack::openapi
