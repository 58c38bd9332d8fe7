#include "shared/core/text.h"
#include "shared/session/session.h"
#include "shared/session/wording.h"

namespace mcpstack::session {
namespace {

constexpr std::int64_t reconnectDelaysMs[] = {100, 500, 1500, 3000, 5000};

// Our own server has such a limit itself.
constexpr std::size_t mostRunsUnattended = 25;

Json retryable(Json failure) {
  return failure.add("retry", true);
}

Json incompleteAnswer() {
  return retryable(Json::object({{"code", "incomplete"},
                                 {"title", "The answer is incomplete"},
                                 {"message", "The connection ended before the agent had finished."},
                                 {"tone", "warning"}}));
}

}  // namespace

std::string Session::threadPath(std::string_view action) const {
  return agentPath_ + "/threads/" + percentEncode(threadId_).append(action);
}

void Session::openStream(bool attaching, std::string_view path, const Json& body) {
  stream_ = Stream{++streamCount_, attaching, now_};
  Json request = Json::object({{"stream", stream_->id}, {"path", path}});
  // As text, so that its numbers pass through JavaScript unchanged.
  if (body.isObject()) request.add("body", body.dump());
  commands_.add("open", request);
}

void Session::abortStream() {
  commands_.add("abort");
  stream_.reset();
  outOfDate_ = true;
}

void Session::attach() {
  openStream(true, threadPath("/events"), {});
}

void Session::requestStop() {
  commands_.add("post", Json::object({{"path", threadPath("/stop")}}));
}

Json Session::messagesToSend() {
  Json messages = Json::array();
  for (const auto [callId, result] : tools_.ledger().members()) {
    messages.push(result);
  }
  for (const JsonView message : outbox_.sent().items()) {
    messages.push(message);
  }
  for (const JsonView message : messages.items()) {
    conversation_.add(message);
  }
  if (!isPlain()) return messages;

  Json history = Json::array();
  const Json all = conversation_.messages();
  for (const JsonView message : all.items()) {
    if (message["role"].string() == "activity") continue;
    history.push(message);
    lastSentId_ = message["id"].string();
  }
  return history;
}

Json Session::forwardedProps() const {
  Json properties = Json::object();
  if (const JsonView user = page_.option("userIdentity"); user.isObject()) {
    properties.add("userIdentity", user);
  }
  if (replacing_ && !isPlain()) properties.add("retry", true);
  if (usePlanner_) properties.add("model", "planner");
  return properties;
}

void Session::startRun() {
  if (isPlain() && ++runsUnattended_ > mostRunsUnattended) {
    return failTurn(
        retryable(describeError({Code::internal, "The agent kept calling tools, and was stopped."})));
  }
  stopped_ = false;
  derailed_ = false;
  retrying_ = false;
  revisited_ = false;
  Json input = Json::object({{"protocolVersion", "1.0"},
                             {"threadId", threadId_},
                             {"runId", newId("run_")},
                             {"messages", messagesToSend()},
                             {"tools", page_.toolDeclarations()},
                             {"context", page_.contextEntries()},
                             {"forwardedProps", forwardedProps()}});
  if (isPlain()) input.add("state", conversation_.state());
  if (Json resume = approvals_.takeAnswers(isPlain()); resume.size() > 0) {
    input.add("resume", std::move(resume));
  }
  openStream(false, agentPath_ + "/ag-ui", input);
}

std::string Session::receive(std::int64_t stream, std::string_view bytes, std::int64_t now) {
  now_ = now;
  if (!stream_ || stream_->id != stream) return commands_.take();
  const bool wasStarted = stream_->started;
  const bool wasTruncated = truncated_;
  const bool wasReasoning = stream_->reader.reasoning();
  const bool wasSilent = !silenceTimerSet_;
  const Result<> read = stream_->reader.feed(bytes, [this](const agui::Event& event) { onEvent(event); });

  // A plain server may send several runs in one response.
  if (stream_->reader.complete() && !isPlain()) {
    // The host lets the response end by itself, which keeps its connection for the next run.
    if (std::exchange(stream_, std::nullopt)->overtaken) attach();
  } else if (!read) {
    abortStream();
    failTurn(
        retryable(describeError({Code::internal, "The agent broke the protocol. " + read.error().message})));
  } else if (wasStarted && !wasSilent && truncated_ == wasTruncated &&
             stream_->reader.reasoning() == wasReasoning) {
    // Only the transcript has changed.
    return commands_.take();
  }
  return conclude();
}

void Session::onEvent(const agui::Event& event) {
  using enum agui::EventType;
  const JsonView body = event.body;
  stream_->lastEventAt = now_;
  if (page_.option("events").boolean()) {
    commands_.add("event", Json::object({{"event", Json(body).set("type", nameOf(event.type))}}));
  }
  if (!conversation_.apply(event)) {
    commands_.add("warn",
                  Json::object({{"message", "A patch from the agent did not apply, and was ignored."}}));
  }
  switch (event.type) {
    case RUN_STARTED:
      return onRunStarted(body);
    case STATE_SNAPSHOT:
    case STATE_DELTA:
      return commands_.add("state", Json::object({{"state", conversation_.state()}}));
    case RUN_FINISHED:
      return onRunFinished(body);
    case RUN_ERROR:
      return onRunError(body);
    case MESSAGES_SNAPSHOT:
      truncated_ = body["metadata"]["truncated"].boolean();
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
      if (body["metadata"]["replayed"].boolean()) {
        stream_->overtaken = true;
      } else if (ToolCall* call = transcript_.findCall(body["toolCallId"].string())) {
        transcript_.setResult(*call, readToolResult(body));
        approvals_.settle(call);
      }
      return;
    default:
      return;
  }
}

void Session::onRunStarted(JsonView event) {
  established_ = true;
  stream_->started = true;
  model_ = event["metadata"]["model"].string(model_);
  if (stream_->attaching) return;
  replacing_ = false;
  failure_ = Json();
  // Until now the server had no run to stop.
  if (stopped_) requestStop();
}

void Session::onSnapshot(JsonView messages) {
  transcript_.replace(messages);
  outbox_.reconcile();
  tools_.reconcile();
  approvals_.settle();
}

void Session::onRunFinished(JsonView event) {
  // The planner may have stood in since the run started.
  model_ = event["metadata"]["model"].string(model_);
  outOfDate_ = false;
  derailed_ = false;
  retrying_ = false;
  if (!stream_->attaching) {
    reconnects_ = 0;
    outbox_.acknowledge();
    tools_.clearLedger();
  }
  if (stream_->overtaken) return;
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
  if (std::exchange(revisited_, false) && tools_.hasQueued()) stopped_ = true;
}

void Session::onRunError(JsonView event) {
  outOfDate_ = false;
  derailed_ = true;
  const bool hasMoreToSend = outbox_.queued().size() > 0 || (stream_->attaching && retrying_);
  if (hasMoreToSend) return approvals_.reopen(!stream_->attaching);
  const Error error{enumFrom<Code>(event["code"].string()).value_or(Code::internal),
                    event["message"].copyString()};
  Json failure = retryable(describeError(error, "The model provider"));
  if (event["metadata"]["offerPlanner"].boolean()) failure.add("offerPlanner", true);
  failTurn(std::move(failure));
}

void Session::onStreamClosed(JsonView message) {
  if (!stream_ || stream_->id != message["stream"].integer()) return;
  const bool attaching = stream_->attaching;
  const bool complete = stream_->reader.complete();
  stream_.reset();
  if (complete) return;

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
  for (const JsonView sent : outbox_.sent().items()) {
    conversation_.remove(sent["id"].string());
  }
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
  if (isPlain() || reconnects_ == std::size(reconnectDelaysMs)) return failTurn(std::move(failure));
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
