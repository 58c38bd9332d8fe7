#include "native/server/admission/client_address.h"

#include <algorithm>
#include <ranges>
#include <span>

#include "native/net/url.h"

namespace mcpstack::server {
namespace {

std::vector<std::string_view> forwardedEntries(const http::Request& request) {
  std::vector<std::string_view> entries;
  for (const auto& [name, value] : request.headers) {
    if (!equalsIgnoringCase(name, "X-Forwarded-For")) continue;
    std::ranges::copy(split(value, ','), std::back_inserter(entries));
  }
  return entries;
}

std::optional<net::IpAddress> addressIn(std::string_view entry) {
  const std::string text(trim(entry));
  if (const auto address = net::IpAddress::parse(text)) return address;
  // Some proxies add the client's port.
  const auto withPort = net::Url::parse("http://" + text);
  return withPort ? net::IpAddress::parse(withPort->host) : std::nullopt;
}

// Returns an IPv4 address as it is, and the /64 network of an IPv6 address.
std::string networkOf(std::string address) {
  if (!address.contains(':')) return address;
  net::IpAddress network = net::IpAddress::parse(address).value_or(net::IpAddress{});
  std::ranges::fill(std::span(network.bytes).last(network.bytes.size() / 2), 0);
  return network.text();
}

}  // namespace

Result<TrustedProxies> TrustedProxies::parse(const std::vector<std::string>& entries) {
  TrustedProxies proxies;
  for (const std::string& entry : entries) {
    const auto range = net::IpRange::parse(entry);
    if (!range) {
      return invalid("--trusted-proxy takes an IP address or a range such as 10.0.0.0/8, not " +
                     quote(entry) + ".");
    }
    if (entry.ends_with("/0")) {
      return invalid("--trusted-proxy " + entry +
                     " would let every client claim any address. Name your proxies.");
    }
    proxies.ranges_.push_back(*range);
  }
  return proxies;
}

bool TrustedProxies::trusts(const net::IpAddress& address) const {
  return std::ranges::any_of(ranges_, [&](const net::IpRange& range) { return range.holds(address); });
}

std::string TrustedProxies::clientOf(const http::Request& request) const {
  std::optional<net::IpAddress> client = ranges_.empty() ? std::nullopt : net::IpAddress::parse(request.peer);
  if (!client) return request.peer;
  for (const std::string_view entry : forwardedEntries(request) | std::views::reverse) {
    const auto earlier = trusts(*client) ? addressIn(entry) : std::nullopt;
    if (!earlier) break;
    client = earlier;
  }
  return client->text();
}

std::optional<std::string> TrustedProxies::directClientAt(const std::string& peer) const {
  const auto address = net::IpAddress::parse(peer);
  if (address && trusts(*address)) return std::nullopt;
  return networkOf(peer);
}

std::string TrustedProxies::clientNetworkOf(const http::Request& request) const {
  return networkOf(clientOf(request));
}

}  // namespace mcpstack::server
