#pragma once

#include <optional>

#include "native/net/url.h"
#include "shared/core/json.h"

namespace mcpstack::openapi {

// Where a spec says its API is.
class Servers {
 public:
  // `fallback` is the servers of an operation, for a spec that lists none of its own.
  Servers(JsonView spec, JsonView fallback, const std::optional<net::Url>& source,
          std::optional<net::Url> chosen);

  [[nodiscard]] std::optional<net::Url> baseUrl() const;
  // The path from the base URL to an operation's own servers. Credentials belong to the base URL, so an
  // operation that lives elsewhere is an error.
  [[nodiscard]] Result<std::string> prefixFor(JsonView servers) const;

 private:
  [[nodiscard]] std::vector<net::Url> resolveAll(JsonView servers) const;

  // Without a real source this is a stand-in, so that relative servers can still be compared.
  net::Url source_;
  // The first is the base URL.
  std::vector<net::Url> declared_;
  // The base URL that the user gave in its place.
  std::optional<net::Url> chosen_;
};

// "/v1" from "/v1/", and "" from "/".
std::string_view withoutTrailingSlash(std::string_view path);

}  // namespace mcpstack::openapi
