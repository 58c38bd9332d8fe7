#pragma once

#include "native/operations/registry.h"
#include "native/server/password_guard.h"

namespace mcpstack::server {

class RestEndpoint {
 public:
  RestEndpoint(const operations::Registry& registry, Doorman& doorman, bool limitAttempts);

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
  PasswordGuard passwords_;
};

}  // namespace mcpstack::server
