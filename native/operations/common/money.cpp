#include "native/operations/common/money.h"

#include <cmath>
#include <format>

#include "native/store/tables/usage.h"

namespace mcpstack::operations {

std::int64_t toMicros(double dollars) {
  return std::llround(dollars * store::microsPerDollar);
}

double toDollars(std::int64_t micros) {
  return static_cast<double>(micros) / store::microsPerDollar;
}

std::optional<std::string> formatMicros(std::optional<std::int64_t> micros) {
  if (!micros) return std::nullopt;
  std::string text = std::format("${:.6f}", toDollars(*micros));
  const std::size_t lastCent = text.find('.') + 2;
  text.resize(std::max(lastCent, text.find_last_not_of('0')) + 1);
  return text;
}

}  // namespace mcpstack::operations
