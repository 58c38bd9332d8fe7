#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/core/fields.h"

namespace mcpstack {

struct PlannedChange {
  std::string label;
  // Absent when the value is new.
  std::optional<std::string> before;
  // Absent when the value goes away.
  std::optional<std::string> after;
  JSON_FIELDS(label, before, after)
};

// What a write will do, as the server works it out from stored data. An approval card shows it.
struct Plan {
  std::string title;
  std::vector<PlannedChange> changes;
  // Consequences that the changes alone do not show.
  std::vector<std::string> notes;
  JSON_FIELDS(title, changes, notes)
};

}  // namespace mcpstack
