#pragma once

#include <optional>

#include "native/net/url.h"

namespace mcpstack::net {

// The HTTP proxy that https requests are tunnelled through.
struct Proxy {
  Url address;
  // The percent-encoded "USER:PASSWORD", or "".
  std::string credentials;
};

// Reads HTTPS_PROXY and NO_PROXY, or their lower-case forms. Returns nothing if the URL is reached directly,
// and fails if it should go through a proxy whose address is unusable.
Result<std::optional<Proxy>> proxyFor(const Url& url);

}  // namespace mcpstack::net
