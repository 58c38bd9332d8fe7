#pragma once

#include "native/http/server.h"
#include "native/net/url.h"

namespace mcpstack::server {

// Knows this server's own addresses, and checks the Host and Origin headers against them.
class OriginPolicy {
 public:
  OriginPolicy(std::optional<net::Url> publicUrl, std::optional<net::Url> dashboardUrl)
      : publicUrl_(std::move(publicUrl)), dashboardUrl_(std::move(dashboardUrl)) {}

  // Guards against DNS rebinding: the host must be an IP address, localhost, or that of a configured URL.
  [[nodiscard]] Result<> checkHost(const http::Request& request) const;
  // Refuses a request that a browser sent from another site's page. One without an Origin header passes.
  [[nodiscard]] Result<> checkOrigin(const http::Request& request) const;
  // Whether `pageOrigin` is an origin that this server's own pages have.
  [[nodiscard]] bool isOwnOrigin(const http::Request& request, std::string_view pageOrigin) const;

  // Returns the origin for links to this server: the public URL, or else the one that the request came to.
  [[nodiscard]] std::string publicOrigin(const http::Request& request) const;
  // Returns where people sign in, if that is not at publicOrigin().
  [[nodiscard]] const std::optional<net::Url>& dashboardUrl() const { return dashboardUrl_; }

  // Whether the browser reaches the dashboard over HTTPS, directly or through a proxy.
  [[nodiscard]] bool wantsSecureCookies(const http::Request& request) const;
  // Whether the response should carry Strict-Transport-Security.
  [[nodiscard]] bool wantsStrictTransport(const http::Request& request) const;

 private:
  std::optional<net::Url> publicUrl_;
  std::optional<net::Url> dashboardUrl_;
};

}  // namespace mcpstack::server
