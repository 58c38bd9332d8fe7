#include "shared/core/text.h"
#include "shared/session/session.h"
#include "shared/session/wording.h"

namespace mcpstack::session {
namespace {

constexpr std::int64_t reconnectDelaysMs[] = {100, 500, 1500, 3000, 5000};

Json retryable(Json failure) {
  return failure.add("retry", true);
}

Json incompleteAnswer() {
  return retryable(Json::object({{"code", "incomplete"},
                                 {"title", "The answer is incomplete"},
                                 {"message", "The connection ended before the agent had finished."}}));
}

}  // namespace

void Session::openStream(bool attaching, std::string_view path, const Json& body) {
  stream_ = Stream{++streamCount_, attaching};
  Json request = Json::object({{"stream", stream_->id}, {"path", agentPath_ + std::string(path)}});
  if (body.isObject()) request.add("body", body);
  commands_.add("open", request);
}

void Session::abortStream() {
  commands_.add("abort");
  stream_.reset();
  outOfDate_ = true;
}

void Session::attach() {
  openStream(true, "/threads/" + percentEncode(threadId_) + "/events", {});
}

void Session::requestStop() {
  commands_.add("post",
                Json::object({{"path", agentPath_ + "/threads/" + percentEncode(threadId_) + "/stop"}}));
}

void Session::startRun() {
  stopped_ = false;
  derailed_ = false;
  retrying_ = false;
  Json messages = Json::array();
  for (const auto [callId, result] : tools_.ledger().members()) {
    messages.push(result);
  }
  for (const JsonView message : outbox_.sent().items()) {
    messages.push(message);
  }
  Json input = Json::object({{"protocolVersion", "1.0"},
                             {"threadId", threadId_},
                             {"runId", newId("run_")},
                             {"messages", std::move(messages)},
                             {"tools", page_.toolDeclarations()},
                             {"context", page_.contextEntries()}});
  if (approvals_.hasAnswers()) input.add("resume", approvals_.takeAnswers());
  openStream(false, "/ag-ui", input);
}

std::string Session::receive(std::int64_t stream, std::string_view bytes, std::int64_t now) {
  now_ = now;
  if (!stream_ || stream_->id != stream) return commands_.take();
  const bool wasStarted = stream_->started;
  const Result<> read = stream_->reader.feed(bytes, [this](const agui::Event& event) { onEvent(event); });

  if (stream_->reader.complete()) {
    // The host lets the response end by itself, which keeps its connection for the next run.
    stream_.reset();
  } else if (!read) {
    abortStream();
    failTurn(
        retryable(describeError({Code::internal, "The agent broke the protocol. " + read.error().message})));
  } else if (wasStarted) {
    // In mid-run, only the transcript changes.
    return commands_.take();
  }
  return conclude();
}

void Session::onEvent(const agui::Event& event) {
  using enum agui::EventType;
  const JsonView body = event.body;
  switch (event.type) {
    case RUN_STARTED:
      established_ = true;
      stream_->started = true;
      // Until now the server had no run to stop.
      if (stopped_ && !stream_->attaching) requestStop();
      return;
    case RUN_FINISHED:
      return onRunFinished(body);
    case RUN_ERROR:
      return onRunError(body);
    case MESSAGES_SNAPSHOT:
      return onSnapshot(body["messages"]);
    case TEXT_MESSAGE_START:
      return transcript_.addMessage(event.id, body["role"].string("assistant"), "");
    case TEXT_MESSAGE_CONTENT:
      return transcript_.appendText(event.id, body["delta"].string());
    case TOOL_CALL_START:
      return transcript_.startCall(event.id, body["toolCallName"].string(), body["metadata"]);
    case TOOL_CALL_ARGS:
      return transcript_.appendArguments(event.id, body["delta"].string());
    case TOOL_CALL_END:
      if (const ToolCall* call = transcript_.findCall(event.id)) transcript_.show(*call);
      return;
    case TOOL_CALL_RESULT:
      if (ToolCall* call = transcript_.findCall(body["toolCallId"].string())) {
        transcript_.setResult(*call, readToolResult(body));
        approvals_.settle(call);
      }
      return;
    default:
      return;
  }
}

void Session::onSnapshot(JsonView messages) {
  transcript_.replace(messages);
  outbox_.reconcile();
  tools_.reconcile();
  approvals_.settle();
}

void Session::onRunFinished(JsonView event) {
  outOfDate_ = false;
  derailed_ = false;
  retrying_ = false;
  if (!stream_->attaching) {
    reconnects_ = 0;
    outbox_.acknowledge();
    tools_.clearLedger();
  }
  const JsonView outcome = event["outcome"];
  if (outcome["type"].string() == "cancelled") {
    // A message that has yet to reach the server still goes out.
    stopped_ = stopped_ || outbox_.sent().size() == 0;
    // This outcome lists no interrupts, but the server goes on holding them.
    approvals_.reopen(true);
  } else {
    approvals_.takeInterrupts(event, stream_->attaching, now_);
  }
  tools_.queuePending(outcome["pendingToolCallIds"]);
}

void Session::onRunError(JsonView event) {
  outOfDate_ = false;
  derailed_ = true;
  const bool hasMoreToSend = outbox_.queued().size() > 0 || (stream_->attaching && retrying_);
  if (hasMoreToSend) return approvals_.reopen(!stream_->attaching);
  const Error error{enumFrom<Code>(event["code"].string()).value_or(Code::internal),
                    event["message"].copyString()};
  failTurn(retryable(describeError(error, "The model provider")));
}

void Session::onStreamClosed(JsonView message) {
  if (!stream_ || stream_->id != message["stream"].integer()) return;
  const bool attaching = stream_->attaching;
  stream_.reset();

  const std::int64_t status = message["status"].integer();
  if (status == 200) return reconnect(incompleteAnswer());
  if (status == 404 && attaching) return onThreadMissing();

  const Error error = errorFromResponse(status, message["body"].string());
  // Either the request may have arrived, or another run is going on. Attaching shows which.
  if (status == 0 || status == 409 || status >= 500) return reconnect(retryable(describeError(error)));

  // Sending the same again would fail the same way, and take every later message with it.
  const bool malformed =
      !attaching && (error.code == Code::invalid_argument || error.code == Code::too_large);
  if (!malformed) return failTurn(retryable(describeError(error)));
  outbox_.returnSent();
  tools_.clearLedger();
  failTurn(describeError(error));
}

void Session::onThreadMissing() {
  outOfDate_ = false;
  if (established_) {
    if (!retrying_ && reconnects_ > 0) failTurn(incompleteAnswer());
    return;
  }
  // No message has arrived yet, or the saved thread is gone or someone else's.
  threadId_ = freshThreadId_;
  tools_.clearLedger();
  for (const JsonView message : outbox_.sent().items()) {
    transcript_.addMessage(message["id"].string(), "user", message["content"].string());
  }
  if (outbox_.sent().size() == 0) retrying_ = false;
}

void Session::reconnect(Json failure) {
  outOfDate_ = true;
  if (stopped_ && !wantsRun()) return approvals_.reopen(true);
  if (reconnects_ == std::size(reconnectDelaysMs)) return failTurn(std::move(failure));
  reconnecting_ = true;
  commands_.wait("reconnect", reconnectDelaysMs[reconnects_++]);
}

void Session::failTurn(Json failure) {
  failure_ = std::move(failure);
  derailed_ = true;
  retrying_ = false;
  approvals_.reopen(true);
}

}  // namespace mcpstack::session
