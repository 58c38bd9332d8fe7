#include "native/gateway/fault.h"

#include "native/gateway/credentials/credential.h"

namespace mcpstack::gateway {

bool isFault(const Failure& failure, const store::Server& server,
             const std::optional<access::Visitor>& visitor) {
  if (failure.stage == Stage::request) return false;
  const bool answered = failure.stage == Stage::upstream || failure.stage == Stage::auth;
  if (!answered || !failure.statusCode) return true;

  // An upstream that can tell callers apart may refuse just one. Otherwise a refusal affects them all.
  const bool knowsCaller = credentialIdentifiesCaller(server);
  switch (const int status = *failure.statusCode) {
    case 304:
      return false;
    case 401:
      // An app's API is meant to turn away members and anonymous visitors, but to accept its users' tokens.
      return !knowsCaller || (visitor && visitor->subject);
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
