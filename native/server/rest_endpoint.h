#pragma once

#include "native/operations/registry.h"
#include "native/server/doorman.h"

namespace mcpstack::server {

class RestEndpoint {
 public:
  RestEndpoint(const operations::Registry& registry, Doorman& doorman, bool limitAttempts);

  // `path` follows /api/v1.
  Result<http::Response> handle(const http::Request& request, std::string_view path);

 private:
  Result<Json> execute(const http::Request& request, const access::Caller& caller,
                       const operations::Operation& operation, JsonView arguments);

  const operations::Registry& registry_;
  Doorman& doorman_;
  RateLimiter passwordAttempts_;
};

}  // namespace mcpstack::server
