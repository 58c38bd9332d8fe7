#pragma once

#include <string>
#include <string_view>

#include "shared/core/result.h"

namespace mcpstack::net {

// An absolute http or https address, without credentials or fragment.
struct Url {
  bool secure = false;
  // The host is in lower case, and an IPv6 address has no brackets.
  std::string host;
  int port = 0;
  // The path starts with "/". It is percent-encoded, and sent exactly as it stands.
  std::string path = "/";
  // The query is without its "?".
  std::string query;

  static Result<Url> parse(std::string_view text);
  // Resolves a reference such as "../v2" or a Location header against this address.
  [[nodiscard]] Result<Url> resolve(std::string_view reference) const;

  // Returns text such as "example.com:443".
  [[nodiscard]] std::string hostAndPort() const;
  // Returns the host, with its port unless that is the scheme's default.
  [[nodiscard]] std::string authority() const;
  // Returns text such as "https://example.com:8443".
  [[nodiscard]] std::string origin() const;
  // Returns the path with its query, such as "/pets?limit=5".
  [[nodiscard]] std::string target() const;
  [[nodiscard]] std::string text() const;
};

}  // namespace mcpstack::net
