#include "native/server/admission/cookies.h"

#include <format>

#include "native/operations/accounts/sessions.h"

namespace mcpstack::server {

constinit const Cookie sessionCookie{"mcpstack_session", operations::sessionLifetime};

std::string_view Cookie::read(const http::Request& request) const {
  for (const std::string_view pair : split(headerValue(request.headers, "Cookie"), ';')) {
    const std::size_t equals = pair.find('=');
    if (equals != std::string_view::npos && trim(pair.substr(0, equals)) == name) {
      return trim(pair.substr(equals + 1));
    }
  }
  return "";
}

void Cookie::set(std::string_view value, const OriginPolicy& origins, const http::Request& request,
                 http::Response& response) const {
  const std::int64_t maxAge = value.empty() ? 0 : lifetime.count();
  std::string header = std::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax", name, value, maxAge);
  if (origins.wantsSecureCookies(request)) header += "; Secure";
  response.headers.emplace_back("Set-Cookie", std::move(header));
}

}  // namespace mcpstack::server
