#pragma once

#include <functional>
#include <vector>

#include "shared/core/json.h"
#include "shared/core/time.h"

// The rows of a tool's result.
namespace mcpstack::planner {

using Items = std::vector<JsonView>;

Items itemsOf(JsonView array);
// An array of the member `key` of each.
Json valuesOf(const Items& items, std::string_view key);
// Its timestamp `at`.
Instant timeOf(JsonView item);

// The items that pass a test.
Items those(const Items& items, const std::function<bool(JsonView)>& test);
Items thoseWith(const Items& items, std::string_view key, const Json& value);
bool anyWith(const Items& items, std::string_view key, JsonView value);
// Highest score first. Equals keep their order.
Items ranked(Items items, const std::function<double(JsonView)>& score);
Items rankedBy(Items items, std::string_view key);
Items newestFirst(Items items);

}  // namespace mcpstack::planner
