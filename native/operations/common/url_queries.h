#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/agui/plan.h"

// A URL's query may hold a key, so only those who may set an address see all of it.
namespace mcpstack::operations {

// Replaces the query of an HTTP address with an ellipsis. Any other text is returned unchanged.
std::optional<std::string> withoutQuery(const std::optional<std::string>& address);
// Applies withoutQuery to the values before and after each change.
void hideQueries(std::vector<PlannedChange>& changes);

}  // namespace mcpstack::operations
