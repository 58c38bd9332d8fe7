#include "native/net/ip_address.h"

#include <arpa/inet.h>

#include <algorithm>

#include "shared/core/text.h"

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

std::optional<IpRange> IpRange::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const std::string first(text.substr(0, slash));
  const auto start = IpAddress::parse(first);
  const bool isIpv6 = first.contains(':');
  if (!start || (!isIpv6 && start->text() != first)) return std::nullopt;

  const std::int64_t width = isIpv6 ? 128 : 32;
  const auto prefix = slash == std::string_view::npos ? width : parseInteger(text.substr(slash + 1));
  if (!prefix || *prefix < 0 || *prefix > width) return std::nullopt;
  IpRange range;
  range.start_ = *start;
  range.bits_ = static_cast<std::size_t>(128 - width + *prefix);
  return range;
}

bool IpRange::holds(const IpAddress& address) const {
  const std::size_t whole = bits_ / 8;
  if (!std::equal(address.bytes.begin(), address.bytes.begin() + whole, start_.bytes.begin())) return false;
  return bits_ % 8 == 0 || (address.bytes[whole] ^ start_.bytes[whole]) >> (8 - bits_ % 8) == 0;
}

}  // namespace mcpstack::net
