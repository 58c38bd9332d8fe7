#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace mcpstack {

// The exact value of a JSON number, however it is written: 1.50, 1.5 and 15e-1 are the same Decimal.
struct Decimal {
  // The sign is -1, 0 or 1.
  int sign = 0;
  // The significant digits have no zeros at either end.
  std::string digits;
  // The value is 0.{digits} times ten to this power.
  std::int64_t exponent = 0;

  // The text must be a JSON number.
  explicit Decimal(std::string_view text);

  // How many digits follow the decimal point. It is zero or less for an integer.
  [[nodiscard]] std::int64_t places() const { return std::ssize(digits) - exponent; }

  std::strong_ordering operator<=>(const Decimal& other) const;
};

}  // namespace mcpstack
