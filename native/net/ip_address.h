#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace mcpstack::net {

// An IPv6 address, or an IPv4 address in its mapped form (::ffff:a.b.c.d).
struct IpAddress {
  std::array<std::uint8_t, 16> bytes{};

  // Parses every spelling that a resolver accepts, such as "2130706433", "0177.0.0.1" and "0x7f.1".
  static std::optional<IpAddress> parse(std::string text);

  // Returns the IPv4 address that four of the bytes spell, starting at `offset`.
  [[nodiscard]] IpAddress embeddedAt(std::size_t offset) const;
  [[nodiscard]] std::string text() const;

  friend bool operator==(const IpAddress&, const IpAddress&) = default;
};

class IpRange {
 public:
  // Reads "10.0.0.0/8", "fd00::/8", or one address. An IPv4 address must have all four parts.
  static std::optional<IpRange> parse(std::string_view text);

  [[nodiscard]] bool holds(const IpAddress& address) const;

 private:
  IpAddress start_;
  std::size_t bits_ = 0;
};

}  // namespace mcpstack::net
