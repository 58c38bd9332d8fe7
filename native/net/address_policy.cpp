#include "native/net/address_policy.h"

#include <algorithm>

#include "native/net/ip_address.h"
#include "shared/core/text.h"

namespace mcpstack::net {
namespace {

// A range of addresses, from its CIDR notation.
class Block {
 public:
  Block(const std::string& start, std::size_t prefixBits)
      : start_(*IpAddress::parse(start)), bits_(start.contains(':') ? prefixBits : prefixBits + 96) {}

  [[nodiscard]] bool holds(const IpAddress& address) const {
    const std::size_t whole = bits_ / 8;
    if (!std::equal(address.bytes.begin(), address.bytes.begin() + whole, start_.bytes.begin())) return false;
    return (address.bytes[whole] ^ start_.bytes[whole]) >> (8 - bits_ % 8) == 0;
  }

 private:
  IpAddress start_;
  std::size_t bits_;
};

bool isPublic(const IpAddress& address) {
  static const Block ipv4("0.0.0.0", 0);
  static const Block globalUnicast("2000::", 3);
  static const Block nat64("64:ff9b::", 96);
  static const Block sixToFour("2002::", 16);
  // What IANA's special-purpose registries mark as not globally reachable, and multicast.
  static const std::vector<Block> special{
      {"0.0.0.0", 8},     {"10.0.0.0", 8},      {"100.64.0.0", 10},  {"127.0.0.0", 8},    {"169.254.0.0", 16},
      {"172.16.0.0", 12}, {"192.0.0.0", 24},    {"192.0.2.0", 24},   {"192.88.99.0", 24}, {"192.168.0.0", 16},
      {"198.18.0.0", 15}, {"198.51.100.0", 24}, {"203.0.113.0", 24}, {"224.0.0.0", 3},    {"2001::", 23},
      {"2001:db8::", 32}, {"3fff::", 20}};

  // These two lead to the IPv4 address inside them.
  if (nat64.holds(address)) return isPublic(address.embeddedAt(12));
  if (sixToFour.holds(address)) return isPublic(address.embeddedAt(2));
  if (!ipv4.holds(address) && !globalUnicast.holds(address)) return false;
  return std::ranges::none_of(special, [&](const Block& block) { return block.holds(address); });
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

Result<> AddressPolicy::check(const Url& url, const std::string& ip) const {
  if (unrestricted_ || isPublicAddress(ip)) return {};
  const auto address = IpAddress::parse(ip);
  const auto names = [&](const Url& entry) {
    return entry.port == url.port && (entry.host == url.host || (address && entry.host == address->text()));
  };
  if (std::ranges::any_of(allowed_, names)) return {};
  return invalid(url.host + (IpAddress::parse(url.host) ? " is" : " leads to") +
                 " a private or reserved address. To reach it, start the server with --allow-upstream " +
                 url.hostAndPort() + ".");
}

Result<> AddressPolicy::precheck(const Url& url) const {
  if (isLocalhost(url.host)) return check(url, "::1") ? Result<>() : check(url, "127.0.0.1");
  return IpAddress::parse(url.host) ? check(url, url.host) : Result<>();
}

}  // namespace mcpstack::net
