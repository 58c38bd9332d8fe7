#include "native/server/mcp_endpoint.h"

#include "native/server/area.h"
#include "native/server/responses.h"
#include "native/store/read_scope.h"

namespace mcpstack::server {
namespace {

Result<http::Response> serveMcp(store::Database& database, gateway::Gateway& gateway, Doorman& doorman,
                                const http::Request& request) {
  const std::string id = mcpIdIn(request.path);
  std::optional<store::ReadScope> admission(std::in_place, database);
  const access::Caller caller = TRY(doorman.admitToMcp(request));
  if (id != store::docsServerId) TRY(caller.requireSignedIn());
  gateway::Endpoint endpoint = TRY(gateway.open(caller, id));
  admission.reset();
  if (request.method != "POST") return methodNotAllowed("POST");

  const auto admitBatch = [&](int size) { return doorman.admitMoreRequests(caller, size - 1); };
  mcp::Reply reply = mcp::answer(endpoint, request.headers, request.body, admitBatch);
  http::Response response{.status = reply.status,
                          .contentType = reply.body.empty() ? "" : "application/json",
                          .body = std::move(reply.body)};
  if (response.status == 429) adviseWaiting(response);
  return response;
}

}  // namespace

http::Response handleMcpRequest(store::Database& database, gateway::Gateway& gateway, Doorman& doorman,
                                const OAuthEndpoint& oauth, const http::Request& request) {
  Result<http::Response> served = serveMcp(database, gateway, doorman, request);
  if (served) return *std::move(served);
  if (served.error().code == Code::unauthenticated) return oauth.challenge(request, served.error());
  return errorResponse(served.error());
}

}  // namespace mcpstack::server
