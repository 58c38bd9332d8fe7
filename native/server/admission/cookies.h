#pragma once

#include "native/server/admission/origin_policy.h"

namespace mcpstack::server {

// A cookie that this server sets. Scripts cannot read it.
struct Cookie {
  std::string_view name;
  std::chrono::seconds lifetime;

  // Returns the value that the request carries, or "" if it has none.
  [[nodiscard]] std::string_view read(const http::Request& request) const;
  // Adds a Set-Cookie header to the response. An empty value deletes the cookie.
  void set(std::string_view value, const OriginPolicy& origins, const http::Request& request,
           http::Response& response) const;
};

// Holds the token of a dashboard session.
extern const Cookie sessionCookie;

}  // namespace mcpstack::server
