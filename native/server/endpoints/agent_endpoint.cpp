#include "native/server/endpoints/agent_endpoint.h"

#include "native/operations/framework/paging.h"
#include "native/server/endpoints/responses.h"
#include "shared/core/schema.h"

namespace mcpstack::server {
namespace {

// An admitted request.
struct ChatRequest {
  const AgentEndpoint& endpoint;
  const http::Request& http;
  access::Caller caller;
  std::string agentId;
  std::string threadId;

  [[nodiscard]] Result<Json> body(std::string_view schema) const {
    Json json = TRY(Json::parse(http.body));
    TRY(validate(Json::literal(schema), json));
    return json;
  }

  template <class Change>
  Result<http::Response> changeThread(Change change) const {
    TRY(endpoint.database.write([&](store::Transaction& transaction) -> Result<> {
      TRY(agent::findOwnThread(transaction, caller, agentId, threadId));
      return change(transaction);
    }));
    return http::Response{.status = 204};
  }
};

http::Response streamed(agent::EventStream events) {
  // Without X-Accel-Buffering, nginx would hold the events back.
  return {.headers = {{"Cache-Control", "no-store"}, {"X-Accel-Buffering", "no"}},
          .contentType = "text/event-stream",
          .stream = [events = std::move(events)](http::Stream& stream) {
            events([&](std::string_view bytes) { return stream.write(bytes); });
          }};
}

Result<http::Response> describeAgent(const ChatRequest& request) {
  return jsonResponse(TRY(request.endpoint.runtime.describe(request.caller, request.agentId)));
}

// A run counts once more for each 16,000 bytes that it may store.
int weightOf(const agent::RunInput& input) {
  constexpr std::size_t bytesPerRun = 16'000;
  std::size_t bytes = input.page.appContext.dump().size() + input.page.otherContext.dump().size();
  for (const agent::RunInput::UserMessage& message : input.userMessages) {
    bytes += message.content.bytes();
  }
  for (const agent::RunInput::FrontendResult& result : input.frontendResults) {
    bytes += result.output ? result.output->bytes() : 0;
  }
  return static_cast<int>(1 + (bytes / bytesPerRun));
}

Result<http::Response> startRun(const ChatRequest& request) {
  const agent::RunInput input = TRY(agent::RunInput::parse(request.http.body));
  if (request.caller.principal.id.empty()) {
    TRY(request.endpoint.doorman.admitAnonymousRun(request.caller, weightOf(input)));
  }
  return request.endpoint.runtime.start(request.caller, request.agentId, input).transform(streamed);
}

Result<http::Response> attachToThread(const ChatRequest& request) {
  return request.endpoint.runtime.attach(request.caller, request.agentId, request.threadId)
      .transform(streamed);
}

Result<http::Response> stopRun(const ChatRequest& request) {
  TRY(request.endpoint.runtime.stop(request.caller, request.agentId, request.threadId));
  return http::Response{.status = 204};
}

Result<http::Response> listThreads(const ChatRequest& request) {
  TRY(request.endpoint.runtime.checkAccess(request.caller, request.agentId));
  operations::Paged paging{.limit = 50};
  std::string search;
  for (const auto& [name, value] : parseQuery(request.http.query)) {
    if (name == "search") search = trim(value);
    if (name == "cursor" && !value.empty()) paging.cursor = value;
    if (name == "limit") paging.limit = parseInteger(value).value_or(0);
  }
  if (paging.limit < 1 || paging.limit > 1000) return invalid("limit must be a number from 1 to 1000.");

  const auto page = TRY(paging.history(std::nullopt, Instant(), [&](const store::Slice& slice) {
    return store::listOwnThreads(request.endpoint.database.read(), request.agentId,
                                 request.caller.principal.id, request.caller.organizationId, search, slice);
  }));
  Json items = Json::array();
  for (const store::OwnThread& thread : page.items) {
    items.push(
        Json::object({{"id", thread.threadId}, {"title", thread.title}, {"updatedAt", toJson(thread.at)}}));
  }
  Json list = Json::object({{"items", std::move(items)}});
  if (page.nextCursor) list.add("nextCursor", *page.nextCursor);
  return jsonResponse(list);
}

Result<http::Response> renameOwnThread(const ChatRequest& request) {
  const Json body = TRY(request.body(R"({"type": "object", "required": ["title"],
    "properties": {"title": {"type": "string", "maxLength": 200}}})"));
  const std::string_view title = trim(body["title"].string());
  if (title.empty()) return invalid("The title has no text.");
  return request.changeThread([&](store::Transaction& transaction) -> Result<> {
    store::renameThread(transaction, request.threadId, title);
    return {};
  });
}

Result<http::Response> deleteOwnThread(const ChatRequest& request) {
  TRY(request.endpoint.runtime.deleteThread(request.caller, request.agentId, request.threadId));
  return http::Response{.status = 204};
}

Result<http::Response> rateAnswer(const ChatRequest& request) {
  const Json body = TRY(request.body(R"({"type": "object", "required": ["messageId", "rating"],
    "properties": {"messageId": {"type": "string"}, "rating": {"enum": ["up", "down"]}}})"));
  return request.changeThread([&](store::Transaction& transaction) -> Result<> {
    for (store::StoredMessage& message : store::listMessages(transaction, request.threadId)) {
      if (message.id != body["messageId"].string() || message.role != Speaker::assistant) continue;
      readJson(body["rating"], message.rating);
      store::replaceMessage(transaction, message);
      if (message.rating == store::Rating::down) {
        store::flagThread(transaction, request.threadId, "An answer got a thumbs down");
      }
      return {};
    }
    return fail(Code::not_found, "This thread has no such answer.");
  });
}

Result<http::Response> undoCall(const ChatRequest& request) {
  const Json body = TRY(request.body(R"({"type": "object", "required": ["toolCallId"],
    "properties": {"toolCallId": {"type": "string"}}})"));
  Json receipt = TRY(request.endpoint.runtime.undo(request.caller, request.agentId, request.threadId,
                                                   body["toolCallId"].copyString()));
  return jsonResponse(Json::object({{"receipt", std::move(receipt)}}));
}

struct ChatRoute {
  std::string_view method;
  // What follows "/agents/{agentId}/".
  std::string_view pattern;
  Result<http::Response> (*serve)(const ChatRequest&);
};

constexpr std::array<ChatRoute, 9> chatRoutes{{
    {"GET", "info", describeAgent},
    {"POST", "ag-ui", startRun},
    {"GET", "threads", listThreads},
    {"PATCH", "threads/{id}", renameOwnThread},
    {"DELETE", "threads/{id}", deleteOwnThread},
    {"GET", "threads/{id}/events", attachToThread},
    {"POST", "threads/{id}/stop", stopRun},
    {"POST", "threads/{id}/feedback", rateAnswer},
    {"POST", "threads/{id}/undo", undoCall},
}};

}  // namespace

Result<http::Response> AgentEndpoint::handle(const http::Request& request, std::string_view path) const {
  std::vector<std::string_view> parts = split(path, '/');
  const std::string agentId = percentDecode(parts[2]);
  const std::string threadId = parts.size() > 4 ? percentDecode(std::exchange(parts[4], "{id}")) : "";
  const std::string pattern = join(std::span(parts).subspan(3), "/");

  std::vector<std::string_view> methods;
  for (const ChatRoute& route : chatRoutes) {
    if (route.pattern != pattern) continue;
    if (route.method == request.method) {
      return doorman.admitToAgent(request, agentId).and_then([&](access::Caller caller) {
        return route.serve({*this, request, std::move(caller), agentId, threadId});
      });
    }
    methods.push_back(route.method);
  }
  if (methods.empty()) return fail(Code::not_found, "There is nothing at " + quote(request.path) + ".");
  return methodNotAllowed(join(methods, ", "));
}

}  // namespace mcpstack::server
