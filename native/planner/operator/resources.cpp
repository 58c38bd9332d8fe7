#include "native/planner/operator/resources.h"

#include "shared/core/text.h"

namespace mcpstack::planner {

std::string routeOf(const Kind& kind, JsonView resource, std::string_view tab) {
  std::string route = std::string(kind.route) + "/" + percentEncode(resource["id"].string());
  return tab.empty() ? route : route.append("/").append(tab);
}

Text linkTo(const Kind& kind, JsonView resource) {
  return linkTo(resource["name"], routeOf(kind, resource));
}

Texts linksTo(const Kind& kind, const Items& resources) {
  Texts links;
  for (const JsonView resource : resources) {
    links.push_back(linkTo(kind, resource));
  }
  return links;
}

Json idArgument(const Kind& kind, JsonView resource) {
  return Json::object({{kind.idKey, resource["id"]}});
}

bool isBuiltIn(JsonView resource) {
  return resource["builtIn"].boolean() || resource["kind"].string() == "built_in";
}

Items those(const Items& items, const std::function<bool(JsonView)>& test) {
  Items passed;
  std::ranges::copy_if(items, std::back_inserter(passed), std::cref(test));
  return passed;
}

Items thoseWith(const Items& items, std::string_view key, const Json& value) {
  return those(items, [&](JsonView item) { return item[key] == value; });
}

Items ranked(Items items, const std::function<double(JsonView)>& score) {
  std::ranges::stable_sort(items, std::greater(), std::cref(score));
  return items;
}

Items rankedBy(Items items, std::string_view key) {
  return ranked(std::move(items), [&](JsonView item) { return item[key].number(); });
}

Items newestFirst(Items items) {
  return ranked(std::move(items), [](JsonView item) {
    return static_cast<double>(
        parseInstant(item["at"].string()).value_or(Instant()).time_since_epoch().count());
  });
}

}  // namespace mcpstack::planner
