#include "native/gateway/fault.h"

namespace mcpstack::gateway {

bool isFault(const Failure& failure, const store::Server& server, const access::Caller& caller) {
  if (failure.stage == Stage::request) return false;
  const bool answered = failure.stage == Stage::upstream || failure.stage == Stage::auth;
  if (!answered || !failure.statusCode) return true;

  // Through the AuthGateway an upstream judges each caller. Any other credential stands for all of them.
  const bool knowsCaller =
      server.credential && server.credential->kind == store::CredentialKind::auth_gateway;
  switch (const int status = *failure.statusCode) {
    case 304:
      return false;
    case 401:
      // An app's API is meant to turn away members and anonymous visitors, but to accept its users' tokens.
      return !knowsCaller || (caller.visitor && caller.visitor->subject);
    case 403:
      return server.credential && !knowsCaller;
    case 429:
      return !knowsCaller;
    default:
      // An error under a 2xx status is an MCP tool's own answer, such as "no such city".
      return status / 100 != 2 && status / 100 != 4;
  }
}

}  // namespace mcpstack::gateway
