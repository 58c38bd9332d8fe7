#include "native/store/histogram.h"

#include <algorithm>
#include <cmath>

#include "shared/core/text.h"

namespace mcpstack::store {
namespace {

constexpr double binsPerDoubling = 8;
constexpr double microsPerMilli = 1000;

}  // namespace

void Histogram::add(double milliseconds) {
  const double micros = std::max(1.0, milliseconds * microsPerMilli);
  ++counts_[static_cast<int>(std::lround(std::log2(micros) * binsPerDoubling))];
}

void Histogram::merge(const Histogram& other) {
  for (const auto& [bin, count] : other.counts_) {
    counts_[bin] += count;
  }
}

std::optional<double> Histogram::percentile(double share) const {
  std::int64_t total = 0;
  for (const auto& [bin, count] : counts_) {
    total += count;
  }
  double remaining = share * static_cast<double>(total);
  for (const auto& [bin, count] : counts_) {
    remaining -= static_cast<double>(count);
    if (remaining <= 0) return std::round(std::exp2(bin / binsPerDoubling)) / microsPerMilli;
  }
  return std::nullopt;
}

std::string Histogram::encode() const {
  std::string text;
  for (const auto& [bin, count] : counts_) {
    text += std::to_string(bin) + ':' + std::to_string(count) + ' ';
  }
  return text;
}

Histogram Histogram::decode(std::string_view text) {
  Histogram histogram;
  for (const std::string_view entry : split(text, ' ')) {
    const std::size_t colon = entry.find(':');
    if (colon == std::string_view::npos) continue;
    const auto bin = static_cast<int>(parseInteger(entry.substr(0, colon)).value());
    histogram.counts_[bin] = parseInteger(entry.substr(colon + 1)).value();
  }
  return histogram;
}

}  // namespace mcpstack::store
