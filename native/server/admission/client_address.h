#pragma once

#include "native/http/server.h"
#include "native/net/ip_address.h"

namespace mcpstack::server {

// The proxies whose X-Forwarded-For is believed.
class TrustedProxies {
 public:
  // Addresses and ranges, as given to --trusted-proxy.
  static Result<TrustedProxies> parse(const std::vector<std::string>& entries);

  // Each proxy appends the address that it was reached from. Going back from the peer, the first address
  // that is no trusted proxy's is the client's, and whatever stands before it is the client's own claim.
  [[nodiscard]] std::string clientOf(const http::Request& request) const;

  // The network that a connection is from. Nothing for a proxy, which speaks for many.
  [[nodiscard]] std::optional<std::string> directClientAt(const std::string& peer) const;

 private:
  [[nodiscard]] bool trusts(const net::IpAddress& address) const;

  std::vector<net::IpRange> ranges_;
};

// Whose rate limit an address counts toward. An IPv6 address gives its /64 network, all of which one client
// commonly has.
std::string networkOf(std::string address);

}  // namespace mcpstack::server
