#include "native/net/address_policy.h"

#include <algorithm>

#include "native/net/ip_address.h"
#include "shared/core/text.h"

namespace mcpstack::net {
namespace {

bool isPublic(const IpAddress& address) {
  const auto range = [](std::string_view text) { return IpRange::parse(text).value(); };
  static const IpRange ipv4 = range("0.0.0.0/0");
  static const IpRange globalUnicast = range("2000::/3");
  static const IpRange nat64 = range("64:ff9b::/96");
  static const IpRange sixToFour = range("2002::/16");
  // These are multicast, or not globally reachable by IANA's special-purpose registries.
  static const std::array special{range("0.0.0.0/8"),      range("10.0.0.0/8"),     range("100.64.0.0/10"),
                                  range("127.0.0.0/8"),    range("169.254.0.0/16"), range("172.16.0.0/12"),
                                  range("192.0.0.0/24"),   range("192.0.2.0/24"),   range("192.88.99.0/24"),
                                  range("192.168.0.0/16"), range("198.18.0.0/15"),  range("198.51.100.0/24"),
                                  range("203.0.113.0/24"), range("224.0.0.0/3"),    range("2001::/23"),
                                  range("2001:db8::/32"),  range("3fff::/20")};

  // A NAT64 or 6to4 address leads to the IPv4 address inside it.
  if (nat64.holds(address)) return isPublic(address.embeddedAt(12));
  if (sixToFour.holds(address)) return isPublic(address.embeddedAt(2));
  if (!ipv4.holds(address) && !globalUnicast.holds(address)) return false;
  return std::ranges::none_of(special, [&](const IpRange& block) { return block.holds(address); });
}

bool isLocalhost(std::string_view host) {
  if (host.ends_with('.')) host.remove_suffix(1);
  return host == "localhost" || host.ends_with(".localhost");
}

}  // namespace

bool isPublicAddress(const std::string& ip) {
  const auto address = IpAddress::parse(ip);
  return address && isPublic(*address);
}

Result<AddressPolicy> AddressPolicy::allowing(const std::vector<std::string>& entries) {
  AddressPolicy policy;
  for (const std::string& entry : entries) {
    auto url = Url::parse("http://" + entry);
    if (!url || !trim(entry).ends_with(":" + std::to_string(url->port)) || url->target() != "/") {
      return invalid("--allow-upstream takes HOST:PORT, such as 127.0.0.1:8080, not " + quote(entry) + ".");
    }
    policy.allowed_.push_back(*std::move(url));
  }
  return policy;
}

AddressPolicy AddressPolicy::unrestricted() {
  AddressPolicy policy;
  policy.unrestricted_ = true;
  return policy;
}

bool AddressPolicy::lists(const std::string& host, int port) const {
  return std::ranges::any_of(allowed_,
                             [&](const Url& entry) { return entry.port == port && entry.host == host; });
}

bool AddressPolicy::allowsAnyAddressOf(const Url& url) const {
  return unrestricted_ || lists(url.host, url.port);
}

Result<> AddressPolicy::check(const Url& url, const std::string& ip) const {
  if (allowsAnyAddressOf(url) || isPublicAddress(ip)) return {};
  if (const auto address = IpAddress::parse(ip); address && lists(address->text(), url.port)) return {};
  return invalid(url.host + (IpAddress::parse(url.host) ? " is" : " leads to") +
                 " a private or reserved address. To reach it, start the server with --allow-upstream " +
                 url.hostAndPort() + ".");
}

Result<> AddressPolicy::precheck(const Url& url) const {
  if (isLocalhost(url.host)) return check(url, "::1") ? Result<>() : check(url, "127.0.0.1");
  return IpAddress::parse(url.host) ? check(url, url.host) : Result<>();
}

}  // namespace mcpstack::net
