#include "native/server/endpoints/mcp_endpoint.h"

#include <format>

#include "native/server/area.h"
#include "native/server/endpoints/responses.h"
#include "native/store/engine/read_scope.h"

namespace mcpstack::server {

Result<http::Response> McpEndpoint::serve(const http::Request& request) const {
  const std::string id = mcpIdIn(request.path);
  std::optional<store::ReadScope> admission(std::in_place, database);
  access::Caller caller = TRY(doorman.admitToMcp(request));
  if (id != store::docsServerId) TRY(caller.requireSignedIn());
  gateway::Endpoint endpoint = TRY(gateway.open(caller, id));
  admission.reset();
  if (request.method != "POST") return methodNotAllowed("POST");

  PendingRequests::Entry entry(pending, request, caller);
  caller.limits.stopReads = entry.stopToken();
  // There are no sessions, so a request's id is known only among those of its token and endpoint.
  const auto nameOfRequest = [&](JsonView requestId) {
    const std::string& client = caller.token.digest.empty() ? caller.request.peer : caller.token.digest;
    return std::format("{} {} {}", client, id, requestId.dump());
  };
  const mcp::Hooks hooks{
      .admitBatch = [&](int size) { return doorman.admitMoreRequests(caller, size - 1); },
      .onRequest = [&](JsonView requestId) { entry.setName(nameOfRequest(requestId)); },
      .onCancelled = [&](JsonView requestId) { pending.cancel(nameOfRequest(requestId)); }};
  mcp::Reply reply = mcp::answer(endpoint, request.headers, request.body, hooks);
  http::Response response{.status = reply.status,
                          .contentType = reply.body.empty() ? "" : "application/json",
                          .body = std::move(reply.body)};
  if (response.status == 429) adviseWaiting(response);
  return response;
}

http::Response McpEndpoint::handle(const http::Request& request) const {
  Result<http::Response> served = serve(request);
  if (served) return *std::move(served);
  if (served.error().code == Code::unauthenticated) return oauth.challenge(request, served.error());
  return errorResponse(served.error());
}

}  // namespace mcpstack::server
