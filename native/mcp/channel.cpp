#include "native/mcp/channel.h"

#include <atomic>

#include "native/base/html.h"
#include "native/base/redaction.h"
#include "native/mcp/protocol.h"
#include "shared/agui/sse.h"

namespace mcpstack::mcp {
namespace {

constexpr std::size_t maxQuotedBytes = 2000;
constexpr std::chrono::milliseconds cancelTimeout(250);

std::string requestText(const Session& session, const RpcCall& call, const Json& id) {
  Json params = call.params;
  if (session.isStateless()) {
    params.add("_meta", Json::object({{revisionKey, statelessRevision},
                                      {capabilitiesKey, Json::object()},
                                      {clientInfoKey, productInfo()}}));
  }
  return Json::object(
             {{"jsonrpc", "2.0"}, {"id", id}, {"method", call.method}, {"params", std::move(params)}})
      .dump();
}

// An error about a request that could not be read has no id.
bool respondsTo(JsonView message, const Json& id) {
  if (message["error"].isObject()) {
    return message["id"] == id || message["id"].isNull() || !message["id"].exists();
  }
  return message["result"].isObject() && message["id"] == id;
}

// An upstream may echo a credential in its error, with or without the word before it, such as "Bearer".
std::string withoutCredentials(std::string_view words, const Headers& credentials) {
  std::string text(words);
  for (const auto& [name, value] : credentials) {
    redactSecret(text, std::string_view(value).substr(value.rfind(' ') + 1));
  }
  return text;
}

std::unexpected<Failure> withDoubt(std::unexpected<Failure> failure, bool inDoubt) {
  failure.error().inDoubt = inDoubt;
  return failure;
}

}  // namespace

bool Session::isStateless() const {
  return revision == statelessRevision;
}

Attempt<RpcResponse> Channel::sendRequest(const Session& session, const RpcCall& call) {
  static std::atomic<std::int64_t> lastId = 0;
  const Json id = ++lastId;
  TRY(deadline_.check(upstream_.url));
  net::Request request = post(session, requestText(session, call, id));
  request.repeatable = call.repeatable;
  if (session.isStateless()) {
    request.headers.emplace_back(methodHeader, call.method);
    request.headers.insert(request.headers.end(), call.mirrored.begin(), call.mirrored.end());
  }
  Attempt<RpcResponse> answer = awaitResponse(session, request, id);
  // An upstream without sessions learns of the cancellation from the closed connection.
  if (!answer && !session.id.empty() && !deadline_.check(upstream_.url)) cancel(session, id);
  return answer;
}

Attempt<RpcResponse> Channel::awaitResponse(const Session& session, const net::Request& request,
                                            const Json& id) {
  RpcResponse answer;
  SseParser events;
  Result<> parsed;
  const SseParser::OnEvent onEvent = [&](std::string_view /*type*/, std::string_view data) {
    Result<Json> message = Json::parse(data);
    if (!message || !answer.message.isNull()) return;
    if (respondsTo(*message, id)) {
      answer.message = *std::move(message);
    } else if ((*message)["method"].isString() && (*message)["id"].exists()) {
      replyToUpstream(session, *message);
    }
  };
  net::Response response = TRY(send(request, [&](const net::Response& head, std::string_view piece) {
    if (mediaType(headerValue(head.headers, "Content-Type")) != "text/event-stream") {
      answer.otherBody += piece;
      return true;
    }
    parsed = events.feed(piece, onEvent);
    return parsed && answer.message.isNull();
  }));
  if (!parsed) {
    return withDoubt(failure("sent an unreadable stream", parsed.error().message, response.status), true);
  }

  answer.status = response.status;
  answer.sessionId = headerValue(response.headers, sessionHeader);
  if (!response.ok()) answer.otherBody = std::move(response.body);
  if (answer.otherBody.empty()) return answer;
  // Servers are careless with the id of a request that they refuse outright.
  if (Result<Json> message = Json::parse(answer.otherBody);
      message && (respondsTo(*message, id) || (!response.ok() && (*message)["error"]["code"].isInteger()))) {
    answer.message = *std::move(message);
    answer.otherBody.clear();
  }
  return answer;
}

Attempt<> Channel::sendMessage(const Session& session, Json message) {
  const net::Response response = TRY(send(post(session, message.add("jsonrpc", "2.0").dump())));
  if (response.ok()) return {};
  return failure("answered " + std::to_string(response.status), response.body, response.status);
}

// An upstream may hold back its answer until its own request has had one.
void Channel::replyToUpstream(const Session& session, JsonView request) {
  Json reply = Json::object({{"id", request["id"]}});
  if (request["method"].string() == "ping") {
    reply.add("result", Json::object());
  } else {
    reply.add("error",
              Json::object({{"code", rpc::methodNotFound}, {"message", "This client only calls tools."}}));
  }
  std::ignore = sendMessage(session, std::move(reply));
}

void Channel::cancel(const Session& session, const Json& id) {
  const Upstream withShortTimeout{
      .url = upstream_.url, .credentials = upstream_.credentials, .timeout = cancelTimeout};
  std::ignore = Channel(http_, withShortTimeout)
                    .sendMessage(session, Json::object({{"method", "notifications/cancelled"},
                                                        {"params", Json::object({{"requestId", id}})}}));
}

net::Request Channel::post(const Session& session, std::string body) const {
  net::Request request{
      .method = "POST",
      .url = upstream_.url,
      .headers = {{"Content-Type", "application/json"}, {"Accept", "application/json, text/event-stream"}},
      .credentials = upstream_.credentials,
      .body = std::move(body),
      .timeout = deadline_.remaining(),
      .maxResponseBytes = upstream_.maxResponseBytes,
      .stop = upstream_.stop};
  if (!session.revision.empty()) request.headers.emplace_back(revisionHeader, session.revision);
  if (!session.id.empty()) request.headers.emplace_back(sessionHeader, session.id);
  return request;
}

Attempt<net::Response> Channel::send(const net::Request& request, const net::BodyReader& reader) {
  Attempt<net::Response> response = http_.send(request, reader);
  // The message must name the whole timeout, and not the part that was left for this request.
  if (!response && response.error().stage == Stage::timeout) {
    response.error().message = deadline_.check(upstream_.url).error_or(response.error()).message;
  }
  return response;
}

Attempt<Json> Channel::resultOf(RpcResponse answer) const {
  const JsonView error = answer.error();
  if (answer.status < 200 || answer.status >= 300) {
    const std::string_view words = error["message"].string(answer.otherBody);
    return withDoubt(failure("answered " + std::to_string(answer.status), words, answer.status),
                     isLostAnswer(answer.status));
  }
  if (error.isObject()) {
    // An MCP proxy passes on these errors of the official SDK when the server behind it falls silent.
    const std::string_view words = error["message"].string();
    const bool isLost = words.ends_with("Request timed out") || words.ends_with("Connection closed");
    return withDoubt(failure("answered with error " + error["code"].dump(), words, answer.status), isLost);
  }
  if (answer.message.isNull()) {
    return withDoubt(failure("gave no MCP response", answer.otherBody, answer.status), true);
  }

  Json result = answer.message.take("result");
  if (result["resultType"].string("complete") != "complete") {
    return failure("needs further input, which a connected server cannot ask for", "", answer.status);
  }
  return result;
}

std::unexpected<Failure> Channel::failure(std::string_view what, std::string_view words,
                                          std::optional<int> status) const {
  std::string message = ("The MCP server at " + upstream_.url.authority() + " ").append(what);
  const std::string quoted = withoutMarkup(withoutCredentials(trim(words), upstream_.credentials));
  message += quoted.empty() ? "." : ": " + repairUtf8(shorten(quoted, maxQuotedBytes));
  const bool refusedUs = status == 401 || status == 403;
  return upstreamFailure(refusedUs ? Stage::auth : Stage::upstream, std::move(message), status);
}

}  // namespace mcpstack::mcp
