#pragma once

#include "native/operations/views/analytics.h"
#include "native/store/tables/traffic.h"

// Turns the request log's rollups into the figures that analytics show.
namespace mcpstack::operations {

using TrafficBuckets = std::vector<store::TrafficBucket>;

views::TrafficTotals totalsOf(const TrafficBuckets& buckets);

// Returns a point for every bucket from the window's start to `now`, including those without requests.
std::vector<views::TrafficPoint> seriesOf(const TrafficBuckets& buckets, const store::Window& window,
                                          Instant now);

// Sorts the shares by their requests, busiest first, and keeps the first hundred.
void keepBusiest(std::vector<views::TrafficShare>& shares);

// Adds up the buckets of each tool or caller, and keeps the busiest.
std::vector<views::TrafficShare> sharesOf(const TrafficBuckets& buckets);

}  // namespace mcpstack::operations
