#include "native/store/tables/histogram.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ranges>

namespace mcpstack::store {
namespace {

constexpr double binsPerDoubling = 8;
constexpr double microsPerMilli = 1000;

}  // namespace

std::int64_t& Histogram::countOf(std::size_t bin) {
  if (bin >= counts_.size()) counts_.resize(bin + 1);
  return counts_[bin];
}

void Histogram::add(double milliseconds) {
  const double micros = std::max(1.0, milliseconds * microsPerMilli);
  ++countOf(static_cast<std::size_t>(std::lround(std::log2(micros) * binsPerDoubling)));
}

void Histogram::merge(const Histogram& other) {
  counts_.resize(std::max(counts_.size(), other.counts_.size()));
  std::ranges::transform(other.counts_, counts_, counts_.begin(), std::plus());
}

std::optional<double> Histogram::percentile(double share) const {
  double remaining = share * std::ranges::fold_left(counts_, 0.0, std::plus());
  for (const auto [bin, count] : std::views::enumerate(counts_)) {
    remaining -= static_cast<double>(count);
    if (count == 0 || remaining > 0) continue;
    return std::round(std::exp2(static_cast<double>(bin) / binsPerDoubling)) / microsPerMilli;
  }
  return std::nullopt;
}

std::string Histogram::encode() const {
  std::string text;
  for (const auto [bin, count] : std::views::enumerate(counts_)) {
    if (count > 0) text += std::to_string(bin) + ':' + std::to_string(count) + ' ';
  }
  return text;
}

Histogram Histogram::decode(std::string_view text) {
  // Each number is followed by one separator.
  const auto takeNumber = [&]<class Number>(Number number) {
    const char* end = std::from_chars(text.data(), text.data() + text.size(), number).ptr;
    text.remove_prefix(std::min(text.size(), static_cast<std::size_t>(end - text.data()) + 1));
    return number;
  };
  Histogram histogram;
  while (!text.empty()) {
    std::int64_t& count = histogram.countOf(takeNumber(std::uint16_t{}));
    count = takeNumber(std::int64_t{});
  }
  return histogram;
}

}  // namespace mcpstack::store
