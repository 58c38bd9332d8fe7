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

}  // namespace mcpstack::planner
