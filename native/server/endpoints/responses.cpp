#include "native/server/endpoints/responses.h"

#include "native/operations/framework/rest.h"

namespace mcpstack::server {

http::Response jsonResponse(JsonView body, int status) {
  return {.status = status,
          .headers = {{"Cache-Control", "no-store"}},
          .contentType = "application/json",
          .body = body.dump()};
}

void addRetryAfter(http::Response& response) {
  response.headers.emplace_back("Retry-After", "6");
}

http::Response errorResponse(const Error& error) {
  http::Response response = http::refusal(operations::httpStatus(error.code), error.code, error.message);
  response.headers.emplace_back("Cache-Control", "no-store");
  if (error.code == Code::rate_limited) addRetryAfter(response);
  return response;
}

http::Response redirect(std::string location) {
  return {.status = 302, .headers = {{"Location", std::move(location)}, {"Cache-Control", "no-store"}}};
}

http::Response methodNotAllowed(std::string allowed) {
  http::Response response =
      errorResponse({Code::invalid_argument, "This address takes only " + allowed + "."});
  response.status = 405;
  response.headers.emplace_back("Allow", std::move(allowed));
  return response;
}

void addSecurityHeaders(http::Response& response, bool strictTransport) {
  Headers& headers = response.headers;
  if (headerValue(headers, "Content-Security-Policy").empty()) {
    headers.emplace_back("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'");
  }
  if (headerValue(headers, "Referrer-Policy").empty()) headers.emplace_back("Referrer-Policy", "same-origin");
  headers.emplace_back("X-Content-Type-Options", "nosniff");
  if (strictTransport) headers.emplace_back("Strict-Transport-Security", "max-age=31536000");
}

}  // namespace mcpstack::server
