#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/core/fields.h"

namespace mcpstack::views {

template <class Item>
struct Page {
  std::vector<Item> items;
  // Pass it as `cursor` for the next page. Absent on the last.
  std::optional<std::string> nextCursor;
  JSON_FIELDS(items, nextCursor)
};

}  // namespace mcpstack::views
