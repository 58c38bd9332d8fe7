#pragma once

#include <cstdint>
#include <optional>
#include <string>

// Money is stored in micros, which are millionths of a US dollar, and shown in dollars.
namespace mcpstack::operations {

std::int64_t toMicros(double dollars);
double toDollars(std::int64_t micros);
// Writes an amount such as "$12.50", with more decimals only where it needs them: "$0.004".
std::optional<std::string> formatMicros(std::optional<std::int64_t> micros);

}  // namespace mcpstack::operations
