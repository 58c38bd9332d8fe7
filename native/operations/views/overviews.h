#pragma once

#include "native/operations/views/analytics.h"
#include "native/store/relationships.h"

namespace mcpstack::views {

struct ModelUsage {
  TimeRange range = TimeRange::month;
  Instant since;
  Spend totals;
  std::vector<Spend> byDay;
  // Dearest first.
  std::vector<Spend> byAgent;
  std::vector<Spend> byUser;
  JSON_FIELDS(range, since, totals, byDay, byAgent, byUser)
};

// A server, an agent or a Gateway.
struct Resource {
  std::string id;
  std::string name;
  store::ObjectType type = store::ObjectType::server;
  bool builtIn = false;
  JSON_FIELDS(id, name, type, builtIn)
};

}  // namespace mcpstack::views
