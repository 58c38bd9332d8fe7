#pragma once

#include "native/server/routing/router.h"
#include "native/server/services.h"

namespace mcpstack::server {

// What a handler is given: a request that has passed its route's checks.
struct RequestContext {
  Services& services;
  const http::Request& request;
  const RouteMatch& route;
  access::Caller& caller;

  // Returns the decoded segment of the path that stands for "{name}" in the route's pattern.
  [[nodiscard]] std::string parameter(std::string_view name) const {
    return percentDecode(route.segment(request.path, name));
  }
};

}  // namespace mcpstack::server
