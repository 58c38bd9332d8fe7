#include "shared/core/decimal.h"

#include <algorithm>

#include "shared/core/text.h"

namespace mcpstack {

Decimal::Decimal(std::string_view text) {
  const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
  bool isPastPoint = false;
  for (const char character : text.substr(0, mark)) {
    isPastPoint = isPastPoint || character == '.';
    if (!isDigit(character)) continue;
    if (!isPastPoint) ++exponent;
    if (digits.empty() && character == '0') {
      --exponent;
    } else {
      digits.push_back(character);
    }
  }
  digits.resize(digits.find_last_not_of('0') + 1);
  if (digits.empty()) {
    exponent = 0;
    return;
  }
  sign = text.starts_with('-') ? -1 : 1;

  // The parser refuses a large power, but not one that is very far below zero.
  constexpr std::int64_t lowest = -1'000'000'000;
  const std::string_view power = text.substr(std::min(text.find_first_not_of("eE+", mark), text.size()));
  if (!power.empty()) exponent += std::max(parseInteger(power).value_or(lowest), lowest);
}

std::strong_ordering Decimal::operator<=>(const Decimal& other) const {
  if (sign != other.sign) return sign <=> other.sign;
  const auto bySize = exponent != other.exponent ? exponent <=> other.exponent : digits <=> other.digits;
  return sign < 0 ? 0 <=> bySize : bySize;
}

}  // namespace mcpstack
