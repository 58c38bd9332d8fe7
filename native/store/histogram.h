#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace mcpstack::store {

// Counts latencies in bins that each span 9%, so a percentile is within 4.5% of the true value.
class Histogram {
 public:
  void add(double milliseconds);
  void merge(const Histogram& other);
  // `share` is 0.95 for the 95th percentile. Gives nothing when empty.
  [[nodiscard]] std::optional<double> percentile(double share) const;

  // "bin:count bin:count "
  [[nodiscard]] std::string encode() const;
  static Histogram decode(std::string_view text);

 private:
  std::map<int, std::int64_t> counts_;
};

}  // namespace mcpstack::store
