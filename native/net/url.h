#pragma once

#include <string>
#include <string_view>

#include "shared/core/result.h"

namespace mcpstack::net {

// An absolute http or https address, without credentials or fragment.
struct Url {
  bool secure = false;
  // Lower case; an IPv6 address has no brackets.
  std::string host;
  int port = 0;
  // Percent-encoded, and sent exactly as it stands. Starts with "/".
  std::string path = "/";
  // Without the "?".
  std::string query;

  static Result<Url> parse(std::string_view text);
  // Resolves a reference such as "../v2" or a Location header against this address.
  [[nodiscard]] Result<Url> resolve(std::string_view reference) const;

  // "example.com:443"
  [[nodiscard]] std::string hostAndPort() const;
  // "example.com:8443"; the scheme's own port is left out.
  [[nodiscard]] std::string authority() const;
  // "https://example.com:8443"
  [[nodiscard]] std::string origin() const;
  // "/pets?limit=5"
  [[nodiscard]] std::string target() const;
  [[nodiscard]] std::string text() const;
};

}  // namespace mcpstack::net
