#include "native/net/ip_address.h"

#include <arpa/inet.h>

#include <algorithm>

namespace mcpstack::net {
namespace {

constexpr std::size_t ipv4Offset = 12;

IpAddress mapped(const void* ipv4) {
  IpAddress address;
  address.bytes[10] = address.bytes[11] = 0xFF;
  std::copy_n(static_cast<const std::uint8_t*>(ipv4), 4, &address.bytes[ipv4Offset]);
  return address;
}

}  // namespace

std::optional<IpAddress> IpAddress::parse(std::string text) {
  // The parsers below would stop at a space or NUL and ignore the rest.
  if (text.find_first_not_of("0123456789abcdefABCDEFxX.:") != std::string::npos) return std::nullopt;
  if (IpAddress address; inet_pton(AF_INET6, text.c_str(), address.bytes.data()) == 1) return address;
  if (text.ends_with('.')) text.pop_back();
  if (in_addr ipv4{}; inet_aton(text.c_str(), &ipv4) != 0) return mapped(&ipv4);
  return std::nullopt;
}

IpAddress IpAddress::embeddedAt(std::size_t offset) const {
  return mapped(&bytes[offset]);
}

std::string IpAddress::text() const {
  const bool isIpv4 = *this == embeddedAt(ipv4Offset);
  std::array<char, INET6_ADDRSTRLEN> buffer{};
  inet_ntop(isIpv4 ? AF_INET : AF_INET6, &bytes[isIpv4 ? ipv4Offset : 0], buffer.data(), buffer.size());
  return buffer.data();
}

}  // namespace mcpstack::net
