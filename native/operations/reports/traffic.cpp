#include "native/operations/reports/traffic.h"

#include <map>

namespace mcpstack::operations {
namespace {

views::TrafficTotals summarizeTraffic(const store::Traffic& traffic) {
  const store::Histogram& latencies = traffic.latencies;
  return {traffic.requests, traffic.errors, latencies.percentile(0.5), latencies.percentile(0.95),
          latencies.percentile(0.99)};
}

}  // namespace

views::TrafficTotals totalsOf(const TrafficBuckets& buckets) {
  store::Traffic sum;
  for (const store::TrafficBucket& bucket : buckets) {
    sum.merge(bucket.traffic);
  }
  return summarizeTraffic(sum);
}

std::vector<views::TrafficPoint> seriesOf(const TrafficBuckets& buckets, const store::Window& window,
                                          Instant now) {
  std::map<Instant, store::Traffic> byStart;
  for (const store::TrafficBucket& bucket : buckets) {
    byStart[bucket.start].merge(bucket.traffic);
  }
  std::vector<views::TrafficPoint> series;
  for (Instant at = window.start; at <= now; at += window.width) {
    series.push_back({summarizeTraffic(byStart[at]), at});
  }
  return series;
}

void keepBusiest(std::vector<views::TrafficShare>& shares) {
  constexpr std::size_t maxShares = 100;
  std::ranges::stable_sort(shares, std::greater(), &views::TrafficShare::requests);
  shares.resize(std::min(shares.size(), maxShares));
}

std::vector<views::TrafficShare> sharesOf(const TrafficBuckets& buckets) {
  std::map<std::string, store::Traffic> byName;
  for (const store::TrafficBucket& bucket : buckets) {
    byName[bucket.name].merge(bucket.traffic);
  }
  std::vector<views::TrafficShare> shares;
  shares.reserve(byName.size());
  for (const auto& [name, traffic] : byName) {
    shares.push_back({summarizeTraffic(traffic), std::nullopt, name});
  }
  keepBusiest(shares);
  return shares;
}

}  // namespace mcpstack::operations
