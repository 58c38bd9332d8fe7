#include "native/server/admission/origin_policy.h"

#include <format>

#include "native/net/ip_address.h"

namespace mcpstack::server {
namespace {

// Returns the origin that the request was sent to, which a proxy may have changed from the browser's.
std::string directOrigin(const http::Request& request) {
  return (request.secure ? "https://" : "http://") + lowercase(headerValue(request.headers, "Host"));
}

}  // namespace

Result<> OriginPolicy::checkHost(const http::Request& request) const {
  const std::string_view host = headerValue(request.headers, "Host");
  const auto url = net::Url::parse(directOrigin(request));
  if (url && host.find_first_of("/?#@\\ ") == std::string_view::npos) {
    const auto isHostOf = [&](const std::optional<net::Url>& own) { return own && own->host == url->host; };
    if (url->host == "localhost" || net::IpAddress::parse(url->host) || isHostOf(publicUrl_) ||
        isHostOf(dashboardUrl_)) {
      return {};
    }
  }
  return fail(Code::permission_denied,
              std::format("This server does not answer to the host {}. To use a name, set {}.", quote(host),
                          dashboardUrl_ ? "--public-url or --dashboard-url" : "--public-url"));
}

Result<> OriginPolicy::checkOrigin(const http::Request& request) const {
  const std::string_view pageOrigin = headerValue(request.headers, "Origin");
  if (pageOrigin.empty() || isOwnOrigin(request, pageOrigin)) return {};
  return fail(Code::permission_denied,
              std::format("Requests from pages of {} are not allowed.", quote(pageOrigin)));
}

bool OriginPolicy::isOwnOrigin(const http::Request& request, std::string_view pageOrigin) const {
  return pageOrigin == directOrigin(request) || pageOrigin == publicOrigin(request) ||
         (dashboardUrl_ && pageOrigin == dashboardUrl_->origin());
}

std::string OriginPolicy::publicOrigin(const http::Request& request) const {
  return publicUrl_ ? publicUrl_->origin() : directOrigin(request);
}

bool OriginPolicy::wantsSecureCookies(const http::Request& request) const {
  if (request.secure) return true;
  // A browser that bypasses the proxy speaks plain HTTP, and would drop a Secure cookie.
  const bool bypassesProxy = headerValue(request.headers, "Origin") == directOrigin(request);
  const std::optional<net::Url>& url = dashboardUrl_ ? dashboardUrl_ : publicUrl_;
  return url && url->secure && !bypassesProxy;
}

bool OriginPolicy::wantsStrictTransport(const http::Request& request) const {
  if (!request.secure && !(publicUrl_ && publicUrl_->secure)) return false;
  // Browsers would apply the header to every port of localhost, for a year.
  return !headerValue(request.headers, "Host").starts_with("localhost");
}

}  // namespace mcpstack::server
