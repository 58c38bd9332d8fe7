#pragma once

#include "native/server/routes.h"

namespace mcpstack::server {

// The first pattern in routes.cpp that matches a path, and the group that it stands in.
struct RouteMatch {
  const RouteGroup& group;
  std::string_view pattern;

  [[nodiscard]] const Checks& checks() const { return group.checks; }
  // Returns null if the pattern has no handler for this method.
  [[nodiscard]] RouteHandler handlerFor(std::string_view method) const;
  // Returns the pattern's methods as an Allow header lists them.
  [[nodiscard]] std::string allowedMethods() const;
  // Returns the segment of `path` that stands for "{name}" in the pattern, still percent-encoded.
  [[nodiscard]] std::string_view segment(std::string_view path, std::string_view name) const;
};

// Every path has a match, because the last route takes whatever is left.
RouteMatch findRoute(std::string_view path);

}  // namespace mcpstack::server
