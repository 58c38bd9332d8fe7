#include "shared/session/session.h"

#include "shared/core/text.h"
#include "shared/session/receipts.h"
#include "shared/session/wording.h"

namespace mcpstack::session {
namespace {

NAMED_ENUM(MessageType, start, configure, say, decide, stop, retry, undo, undone, loadMore, page, toolDone,
           closed, timer)

constexpr std::int64_t stopGraceMs = 5000;
constexpr std::int64_t silenceMs = 15'000;

Result<std::string> toolOutcome(JsonView message) {
  if (message["error"].exists()) return fail(Code::internal, message["error"].copyString());
  return std::string(message["result"].string(R"({"ok":true})"));
}

}  // namespace

std::string Session::send(std::string_view message, std::int64_t now) {
  now_ = now;
  if (const Result<Json> parsed = Json::parse(message)) {
    dispatch(*parsed);
  } else {
    failure_ = describeError(parsed.error());
  }
  return conclude();
}

void Session::dispatch(JsonView message) {
  const auto type = enumFrom<MessageType>(message["type"].string());
  if (!type) return;
  switch (*type) {
    case MessageType::start:
      return start(message);
    case MessageType::configure:
      return page_.configure(message);
    case MessageType::say:
      return say(trim(message["text"].string()));
    case MessageType::decide:
      if (tools_.decide(message, now_)) return forgetFailure();
      approvals_.decide(message, now_);
      if (approvals_.hasAnswers()) forgetFailure();
      return;
    case MessageType::stop:
      return stop();
    case MessageType::retry:
      return retry(message);
    case MessageType::undo:
      if (!beginUndo(transcript_, message["id"].string())) return;
      return commands_.add("undo", Json::object({{"id", message["id"]}, {"path", threadPath("/undo")}}));
    case MessageType::undone:
      if (endUndo(transcript_, message)) commands_.add("refresh");
      return;
    case MessageType::loadMore:
      return tools_.loadMore(message["id"].string());
    case MessageType::page:
      return tools_.takePage(message, now_);
    case MessageType::toolDone:
      return tools_.finish(message["id"].string(), toolOutcome(message), now_);
    case MessageType::closed:
      return onStreamClosed(message);
    case MessageType::timer:
      return onTimer(message["timer"].string());
  }
}

void Session::start(JsonView message) {
  const JsonView saved = message["saved"];
  agentPath_ = "/api/v1/agents/" + percentEncode(message["agentId"].string());
  idSeed_ = message["idSeed"].string();
  freshThreadId_ = message["freshThreadId"].string();
  if (isPlain()) {
    const JsonView initial = message["initial"];
    threadId_ = initial["threadId"].string(freshThreadId_);
    if (initial["state"].exists()) conversation_.setState(initial["state"]);
    conversation_.takeSnapshot(initial["messages"]);
    commands_.add("state", Json::object({{"state", conversation_.state()}}));
    return onSnapshot(initial["messages"]);
  }
  threadId_ = saved["threadId"].string(freshThreadId_);
  revisited_ = saved["revisited"].boolean();
  usePlanner_ = saved["usePlanner"].boolean();
  stopped_ = saved["stopped"].boolean();
  outbox_.restore(saved);
  tools_.restoreLedger(saved["results"]);
  outOfDate_ = threadId_ != freshThreadId_;
  if (outOfDate_) attach();
}

void Session::say(std::string_view text) {
  if (text.empty()) return;
  if (outbox_.queue(newId("msg_"), text)) {
    replacing_ = false;
    return forgetFailure();
  }
  commands_.add("notice", describeError({Code::too_large, "A message may have at most 32,000 characters."}));
}

void Session::stop() {
  if (!busy()) return;
  if (isPlain() && stream_) {
    abortStream();
    tools_.cancelLeftOver(now_);
  }
  if (reconnecting_ || (stream_ && stream_->started)) requestStop();
  // The stream stays open for the rest of the text that the server keeps.
  if (stream_) commands_.wait("stop", stopGraceMs);
  stopped_ = true;
  retrying_ = false;
  replacing_ = false;
  reconnecting_ = false;
  outbox_.returnQueued();
  approvals_.reopen(!stream_);
}

void Session::retry(JsonView message) {
  const bool failed = !failure_.isNull();
  if (!failed && !canRetryAnswer()) return;
  if (message["model"].string() == "planner") usePlanner_ = true;
  forgetFailure();
  stopped_ = false;
  retrying_ = failed;
  replacing_ = replacing_ || !failed;
  if (isPlain()) {
    // Tools that ran before a failure keep their results.
    conversation_.dropAfter(failed ? lastSentId_ : transcript_.lastQuestionId());
    onSnapshot(conversation_.messages());
  } else if (failed) {
    // Attaching first drops the failed answer, if the server did not keep it.
    outOfDate_ = true;
  }
}

void Session::onTimer(std::string_view timer) {
  if (timer == "tool") {
    tools_.timeOut(now_);
  } else if (timer == "expiry") {
    approvals_.expire(now_);
  } else if (timer == "reconnect" && std::exchange(reconnecting_, false)) {
    attach();
  } else if (timer == "stop" && stopped_ && stream_) {
    abortStream();
    approvals_.reopen(true);
  }
}

void Session::forgetFailure() {
  failure_ = Json();
  reconnects_ = 0;
  runsUnattended_ = 0;
}

// Results for a step that also has a held call travel with the user's decision.
bool Session::continuesTurn() const {
  // AG-UI wants all interrupts answered at once, though our own server does not.
  if (approvals_.hasAnswers()) return !isPlain() || !approvals_.hasPending();
  return !stopped_ && !derailed_ && tools_.ledger().size() > 0 && !approvals_.waiting();
}

bool Session::wantsRun() const {
  if (!failure_.isNull()) return false;
  return continuesTurn() || retrying_ || replacing_ || outbox_.queued().size() > 0 ||
         (!stopped_ && outbox_.sent().size() > 0);
}

void Session::advance() {
  if (stream_ || reconnecting_) return;
  if (stopped_) tools_.cancel(now_);
  tools_.run(now_);
  if (tools_.confirming() && outbox_.queued().size() > 0) {
    // A new message declines the call, and travels with that result.
    tools_.cancel(now_);
    derailed_ = true;
  }
  if (tools_.busy() || !wantsRun()) return;
  if (outOfDate_ && !isPlain()) return attach();

  if (!continuesTurn() && outbox_.queued().size() > 0) {
    if (isPlain()) tools_.cancelLeftOver(now_);
    outbox_.release();
    approvals_.declinePending();
  }
  startRun();
}

// Merely reading a thread after a reload is nothing to stop.
bool Session::busy() const {
  if (!stream_) return reconnecting_ || (tools_.busy() && !tools_.confirming());
  return !stream_->attaching || stream_->started || reconnects_ > 0 || wantsRun();
}

bool Session::canRetryAnswer() const {
  const bool atRest = !stream_ && !reconnecting_ && !tools_.busy() && !approvals_.hasPending();
  return atRest && failure_.isNull() && !transcript_.lastQuestionId().empty();
}

std::int64_t Session::timeUntilSilent() const {
  return stream_ ? std::max<std::int64_t>(stream_->lastEventAt + silenceMs - now_, 0) : 0;
}

std::string_view Session::awaitedParty() const {
  if (!stream_->reader.running()) return "server";
  return transcript_.awaitsServerTool() && !stream_->reader.reasoning() ? "tool" : "model";
}

Json Session::status() const {
  std::string_view phase = stream_ || threadId_.empty() ? "loading" : "idle";
  if (busy()) phase = stopped_ ? "stopping" : "working";
  if (reconnecting_) phase = "reconnecting";
  if (phase == "idle" && stopped_) phase = "stopped";
  Json status = Json::object({{"phase", phase},
                              {"queued", outbox_.queued()},
                              {"canRetry", canRetryAnswer()},
                              {"awaitsApproval", approvals_.hasPending() || tools_.confirming()},
                              {"threadId", threadId_}});
  if (phase == "working" && stream_) {
    if (stream_->reader.reasoning()) status.add("thinking", true);
    if (timeUntilSilent() == 0) status.add("waitingFor", awaitedParty());
  }
  if (!failure_.isNull()) status.add("failure", failure_);
  if (truncated_) status.add("truncated", true);
  if (!model_.empty()) status.add("model", model_);
  return status;
}

// The timer only makes the session look at its status again. Streamed text does not move it, so it may fire
// early, and is then set for the rest. It is run out with the stream, or it would keep Node from exiting.
void Session::setSilenceTimer() {
  const std::int64_t left = timeUntilSilent();
  if (left > 0 || silenceTimerSet_) commands_.wait("silence", left);
  silenceTimerSet_ = left > 0;
}

std::string Session::conclude() {
  advance();
  setSilenceTimer();
  commands_.addIfChanged("context", page_.describe(), lastContext_);
  if (streamCount_ > 0 && !isPlain()) {
    commands_.addIfChanged("save",
                           Json::object({{"threadId", threadId_},
                                         {"stopped", stopped_},
                                         {"usePlanner", usePlanner_},
                                         {"queued", outbox_.queued()},
                                         {"sent", outbox_.sent()},
                                         {"results", tools_.ledger()}}),
                           lastSaved_);
  }

  commands_.addIfChanged("status", status(), lastStatus_);
  return commands_.take();
}

std::string Session::newId(std::string_view prefix) {
  return std::string(prefix) + idSeed_ + std::to_string(++idCount_);
}

}  // namespace mcpstack::session
