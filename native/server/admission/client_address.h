#pragma once

#include "native/http/server.h"
#include "native/net/ip_address.h"

namespace mcpstack::server {

// The proxies whose X-Forwarded-For is believed.
class TrustedProxies {
 public:
  // Each entry is an address or a range, as given to --trusted-proxy.
  static Result<TrustedProxies> parse(const std::vector<std::string>& entries);

  // Returns the client's IP address. Each proxy appends the address that it was reached from. Going back from
  // the peer, the first address that is not a trusted proxy's is the client's, and any before it could be
  // forged.
  [[nodiscard]] std::string clientOf(const http::Request& request) const;

  // Returns the key under which rate limits count the client: its address, or for IPv6 its /64 network, all
  // of which one client commonly has.
  [[nodiscard]] std::string clientNetworkOf(const http::Request& request) const;

  // Returns the network that a connection is from. Returns nothing for a trusted proxy, which carries many
  // clients.
  [[nodiscard]] std::optional<std::string> directClientAt(const std::string& peer) const;

 private:
  [[nodiscard]] bool trusts(const net::IpAddress& address) const;

  std::vector<net::IpRange> ranges_;
};

}  // namespace mcpstack::server
