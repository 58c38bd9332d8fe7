#include "native/server/client_address.h"

#include <algorithm>
#include <span>

#include "native/net/ip_address.h"
#include "native/net/url.h"

namespace mcpstack::server {
namespace {

std::optional<net::IpAddress> forwardedAddress(const http::Request& request, std::size_t trustedProxies) {
  std::vector<std::string_view> entries;
  for (const auto& [name, value] : request.headers) {
    if (!equalsIgnoringCase(name, "X-Forwarded-For")) continue;
    std::ranges::copy(split(value, ','), std::back_inserter(entries));
  }
  if (entries.size() < trustedProxies) return std::nullopt;
  const std::string entry(trim(entries[entries.size() - trustedProxies]));
  // Some proxies add the client's port.
  const auto withPort = net::Url::parse("http://" + entry);
  return net::IpAddress::parse(withPort ? withPort->host : entry);
}

}  // namespace

std::string clientAddress(const http::Request& request, std::size_t trustedProxies) {
  std::optional<net::IpAddress> address;
  if (trustedProxies > 0) address = forwardedAddress(request, trustedProxies);
  std::string text = address ? address->text() : request.peer;
  if (!text.contains(':')) return text;

  net::IpAddress network = net::IpAddress::parse(text).value_or(net::IpAddress{});
  std::ranges::fill(std::span(network.bytes).last(network.bytes.size() / 2), 0);
  return network.text();
}

}  // namespace mcpstack::server
