// These functions are only in the dashboard's build of the module, so that other pages need not download
// them.
#include <emscripten/bind.h>

#include "shared/core/codec.h"
#include "shared/dashboard/client_config.h"
#include "shared/dashboard/contrast.h"
#include "shared/dashboard/embed_code.h"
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
    table.push(toJson(route));
  }
  return table.dump();
}

std::string resolveRoute(const std::string& route) {
  const Result<dashboard::PageContext> page = dashboard::resolveRoute(route);
  if (!page) return "null";
  const dashboard::Route* entry = dashboard::findRoute(route);
  return toJson(*page).add("pattern", entry->pattern).add("title", entry->title).dump();
}

std::string clientConfig(const std::string& setup) {
  return toJson(dashboard::clientConfig(fromJson<dashboard::ClientSetup>(Json::literal(setup)))).dump();
}

std::string embedCode(const std::string& embedding) {
  return dashboard::embedCode(fromJson<dashboard::Embedding>(Json::literal(embedding)));
}

std::string textColorOn(const std::string& background) {
  return std::string(dashboard::textColorOn(background));
}

}  // namespace

EMSCRIPTEN_BINDINGS(dashboard) {
  emscripten::function("openDashboardSession", &openDashboardSession);
  emscripten::function("routeTable", &routeTable);
  emscripten::function("resolveRoute", &resolveRoute);
  emscripten::function("clientConfig", &clientConfig);
  emscripten::function("embedCode", &embedCode);
  emscripten::function("textColorOn", &textColorOn);
}

}  // namespace mcpstack
