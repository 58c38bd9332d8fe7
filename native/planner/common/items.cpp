#include "native/planner/common/items.h"

#include <algorithm>

namespace mcpstack::planner {

Items itemsOf(JsonView array) {
  const auto items = array.items();
  return {items.begin(), items.end()};
}

Json valuesOf(const Items& items, std::string_view key) {
  Json values = Json::array();
  for (const JsonView item : items) {
    values.push(item[key]);
  }
  return values;
}

Instant timeOf(JsonView item) {
  return parseInstant(item["at"].string()).value_or(Instant());
}

Items itemsWhere(const Items& items, const std::function<bool(JsonView)>& test) {
  Items passed;
  std::ranges::copy_if(items, std::back_inserter(passed), std::cref(test));
  return passed;
}

Items itemsWith(const Items& items, std::string_view key, const Json& value) {
  return itemsWhere(items, [&](JsonView item) { return item[key] == value; });
}

bool anyWith(const Items& items, std::string_view key, JsonView value) {
  return std::ranges::any_of(items, [&](JsonView item) { return item[key] == value; });
}

Items ranked(Items items, const std::function<double(JsonView)>& score) {
  std::ranges::stable_sort(items, std::greater(), std::cref(score));
  return items;
}

Items rankedBy(Items items, std::string_view key) {
  return ranked(std::move(items), [&](JsonView item) { return item[key].number(); });
}

Items newestFirst(Items items) {
  std::ranges::stable_sort(items, std::greater(), timeOf);
  return items;
}

}  // namespace mcpstack::planner
