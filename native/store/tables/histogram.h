#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace mcpstack::store {

// Counts latencies in bins that each span 9%, so a percentile is within 4.5% of the true value.
class Histogram {
 public:
  void add(double milliseconds);
  void merge(const Histogram& other);
  // Returns milliseconds, or nothing if the histogram is empty. `share` is 0.95 for the 95th percentile.
  [[nodiscard]] std::optional<double> percentile(double share) const;

  // The stored form is "bin:count bin:count ", with empty bins left out.
  [[nodiscard]] std::string encode() const;
  static Histogram decode(std::string_view text);

 private:
  std::int64_t& countOf(std::size_t bin);

  std::vector<std::int64_t> counts_;
};

}  // namespace mcpstack::store
