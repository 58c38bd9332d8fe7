#include <emscripten/bind.h>

#include "shared/core/codec.h"
#include "shared/dashboard/routes.h"
#include "shared/session/session.h"

namespace mcpstack {
namespace {

using session::Session;

// JavaScript's numbers are doubles, and Embind passes both strings and byte arrays as std::string.
std::string send(Session& session, const std::string& message, double now) {
  return session.send(message, static_cast<std::int64_t>(now));
}

std::string receive(Session& session, int stream, const std::string& bytes, double now) {
  return session.receive(stream, bytes, static_cast<std::int64_t>(now));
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

EMSCRIPTEN_BINDINGS(mcpstack) {
  emscripten::class_<Session>("Session").constructor().function("send", &send).function("receive", &receive);
  emscripten::function("routeTable", &routeTable);
  emscripten::function("resolveRoute", &resolveRoute);
}

}  // namespace mcpstack
