// What the dashboard's build of the module has beyond the one that other pages load.
#include <emscripten/bind.h>

#include "shared/core/codec.h"
#include "shared/dashboard/routes.h"
#include "wasm/handle.h"

namespace mcpstack {
namespace {

SessionHandle openDashboardSession() {
  return openSessionFor(&session::productDashboard());
}

std::string routeTable() {
  Json table = Json::array();
  for (const dashboard::Route& route : dashboard::routeTable()) {
    table.push(Json::object({{"pattern", route.pattern},
                             {"kind", nameOf(route.kind)},
                             {"tab", route.tab},
                             {"title", route.title},
                             {"prompts", toJson(route.prompts)}}));
  }
  return table.dump();
}

std::string resolveRoute(const std::string& route) {
  const Result<dashboard::PageContext> page = dashboard::resolveRoute(route);
  if (!page) return "null";
  const dashboard::Route* entry = dashboard::findRoute(route);
  return toJson(*page).add("pattern", entry->pattern).add("title", entry->title).dump();
}

}  // namespace

EMSCRIPTEN_BINDINGS(dashboard) {
  emscripten::function("openDashboardSession", &openDashboardSession);
  emscripten::function("routeTable", &routeTable);
  emscripten::function("resolveRoute", &resolveRoute);
}

}  // namespace mcpstack
