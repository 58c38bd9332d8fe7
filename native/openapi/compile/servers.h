#pragma once

#include <optional>

#include "native/net/url.h"
#include "shared/core/json.h"

namespace mcpstack::openapi {

// Works out the base URL of a spec's API, and of operations that list servers of their own.
class Servers {
 public:
  // `fallback` is the servers of an operation, for a spec that lists none of its own.
  Servers(JsonView spec, JsonView fallback, const std::optional<net::Url>& source,
          std::optional<net::Url> chosen);

  [[nodiscard]] std::optional<net::Url> baseUrl() const;
  // Returns the path from the base URL to an operation's own servers. Credentials belong to the base URL, so
  // an operation that is served elsewhere is an error.
  [[nodiscard]] Result<std::string> prefixFor(JsonView servers) const;

 private:
  [[nodiscard]] std::vector<net::Url> resolveAll(JsonView servers) const;

  // The address of the spec. If it has none this is a placeholder, so that relative servers can still be
  // compared.
  net::Url source_;
  // The spec's servers, of which the first is the base URL.
  std::vector<net::Url> declared_;
  // The base URL that the user chose instead of the spec's.
  std::optional<net::Url> chosen_;
};

}  // namespace mcpstack::openapi
