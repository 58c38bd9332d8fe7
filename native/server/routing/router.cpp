#include "native/server/routing/router.h"

#include <format>

namespace mcpstack::server {
namespace {

bool matchesPattern(std::string_view pattern, std::string_view path) {
  while (!pattern.empty() && pattern != "*") {
    if (pattern.starts_with('{')) {
      pattern.remove_prefix(pattern.find('}') + 1);
      path.remove_prefix(std::min(path.find('/'), path.size()));
    } else if (path.starts_with(pattern.front())) {
      pattern.remove_prefix(1);
      path.remove_prefix(1);
    } else {
      return false;
    }
  }
  return pattern == "*" || path.empty();
}

}  // namespace

RouteHandler RouteMatch::handlerFor(std::string_view method) const {
  for (const Route& route : group.routes) {
    if (route.pattern == pattern && (route.method == method || route.method == anyMethod))
      return route.handler;
  }
  return nullptr;
}

std::string RouteMatch::allowedMethods() const {
  std::vector<std::string_view> methods;
  for (const Route& route : group.routes) {
    if (route.pattern == pattern) methods.push_back(route.method);
  }
  return join(methods, ", ");
}

std::string_view RouteMatch::segment(std::string_view path, std::string_view name) const {
  const std::vector<std::string_view> placeholders = split(pattern, '/');
  const auto position = std::ranges::find(placeholders, std::format("{{{}}}", name));
  if (position == placeholders.end()) throw std::logic_error("the route has no parameter of that name");
  return split(path, '/').at(static_cast<std::size_t>(position - placeholders.begin()));
}

RouteMatch findRoute(std::string_view path) {
  for (const RouteGroup& group : allRoutes()) {
    for (const Route& route : group.routes) {
      if (matchesPattern(route.pattern, path)) return {group, route.pattern};
    }
  }
  throw std::logic_error("the last route must match every path");
}

}  // namespace mcpstack::server
