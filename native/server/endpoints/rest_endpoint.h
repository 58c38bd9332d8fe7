#pragma once

#include "native/operations/framework/registry.h"
#include "native/server/admission/password_guard.h"
#include "native/server/endpoints/pending_requests.h"

namespace mcpstack::server {

class RestEndpoint {
 public:
  RestEndpoint(const operations::Registry& registry, Doorman& doorman, PendingRequests& pending);

  // `path` follows /api/v1.
  Result<http::Response> handle(const http::Request& request, std::string_view path);

 private:
  Result<http::Response> serveWithPassword(const http::Request& request, const access::Caller& caller,
                                           const operations::Operation& operation, JsonView arguments);
  [[nodiscard]] Result<std::optional<std::string>> emailToCheck(const access::Caller& caller,
                                                                const operations::Operation& operation,
                                                                JsonView arguments) const;

  const operations::Registry& registry_;
  Doorman& doorman_;
  PendingRequests& pending_;
  PasswordGuard passwords_;
};

}  // namespace mcpstack::server
