#pragma once

#include <functional>
#include <vector>

#include "shared/core/json.h"
#include "shared/core/time.h"

// The rows of a tool's result.
namespace mcpstack::planner {

using Items = std::vector<JsonView>;

Items itemsOf(JsonView array);
// Returns an array of each item's member `key`.
Json valuesOf(const Items& items, std::string_view key);
// Returns the item's timestamp, which is its member `at`.
Instant timeOf(JsonView item);

// Returns the items that pass a test.
Items itemsWhere(const Items& items, const std::function<bool(JsonView)>& test);
Items itemsWith(const Items& items, std::string_view key, const Json& value);
bool anyWith(const Items& items, std::string_view key, JsonView value);
// Sorts the items with the highest score first. Equal ones keep their order.
Items ranked(Items items, const std::function<double(JsonView)>& score);
Items rankedBy(Items items, std::string_view key);
Items newestFirst(Items items);

}  // namespace mcpstack::planner
