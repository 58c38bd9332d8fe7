#include "native/server/agent_endpoint.h"

#include "native/server/responses.h"

namespace mcpstack::server {
namespace {

struct AgentRoute {
  std::string agentId;
  std::string threadId;
  // "ag-ui", "events" or "stop"
  std::string_view action;
};

std::optional<AgentRoute> matchAgentRoute(std::string_view path) {
  const auto parts = split(path, '/');
  if (parts.size() < 4 || parts[1] != "agents") return std::nullopt;
  if (parts.size() == 4 && parts[3] == "ag-ui") return AgentRoute{percentDecode(parts[2]), "", parts[3]};
  if (parts.size() == 6 && parts[3] == "threads" && (parts[5] == "events" || parts[5] == "stop")) {
    return AgentRoute{percentDecode(parts[2]), percentDecode(parts[4]), parts[5]};
  }
  return std::nullopt;
}

http::Response streamed(agent::EventStream events) {
  // Without X-Accel-Buffering, nginx would hold the events back.
  return {.headers = {{"Cache-Control", "no-store"}, {"X-Accel-Buffering", "no"}},
          .contentType = "text/event-stream",
          .stream = [events = std::move(events)](http::Stream& stream) {
            events([&](std::string_view bytes) { return stream.write(bytes); });
          }};
}

Result<http::Response> serveAgent(agent::Runtime& runtime, Doorman& doorman, const http::Request& request,
                                  const AgentRoute& route) {
  const std::string method = route.action == "events" ? "GET" : "POST";
  if (request.method != method) return methodNotAllowed(method);
  const access::Caller caller = TRY(doorman.admitToApi(request));
  TRY(caller.requireSignedIn());

  if (route.action == "events") {
    return runtime.attach(caller, route.agentId, route.threadId).transform(streamed);
  }
  if (route.action == "stop") {
    TRY(runtime.stop(caller, route.agentId, route.threadId));
    return http::Response{.status = 204};
  }
  const agent::RunInput input = TRY(agent::RunInput::parse(request.body));
  return runtime.start(caller, route.agentId, input).transform(streamed);
}

}  // namespace

std::optional<Result<http::Response>> handleAgentRequest(agent::Runtime& runtime, Doorman& doorman,
                                                         const http::Request& request,
                                                         std::string_view path) {
  const auto route = matchAgentRoute(path);
  if (!route) return std::nullopt;
  return serveAgent(runtime, doorman, request, *route);
}

}  // namespace mcpstack::server
