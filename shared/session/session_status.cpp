#include "shared/session/session.h"

namespace mcpstack::session {
namespace {

constexpr std::int64_t silenceMs = 15'000;

}  // namespace

// Returns true if there is something for Stop to end. Merely reading a thread after a reload is not.
bool Session::busy() const {
  if (state_.is(Connection::idle)) return tools_.busy() && !tools_.confirming();
  if (state_.is(Connection::attachSent)) return reconnects_ > 0 || wantsRun();
  return true;
}

bool Session::canRetryAnswer() const {
  const bool atRest = state_.is(Connection::idle) && !tools_.busy() && !approvals_.hasPending();
  return atRest && !failure_ && !transcript_.lastQuestionId().empty();
}

std::int64_t Session::timeUntilSilent() const {
  return state_.hasStream() ? std::max<std::int64_t>(lastEventAt_ + silenceMs - now_, 0) : 0;
}

AwaitedParty Session::awaitedParty() const {
  if (!reader_.running()) return AwaitedParty::server;
  return transcript_.awaitsServerTool() && !reader_.reasoning() ? AwaitedParty::tool : AwaitedParty::model;
}

Phase Session::phase() const {
  if (state_.is(Connection::waitingToReconnect)) return Phase::reconnecting;
  if (busy()) return state_.is(Turn::stopped) ? Phase::stopping : Phase::working;
  if (state_.hasStream() || threadId_.empty()) return Phase::loading;
  return state_.is(Turn::stopped) ? Phase::stopped : Phase::idle;
}

Status Session::status() const {
  Status status{.phase = phase(),
                .queued = JsonArrayOf<QueuedMessage>(outbox_.queued()),
                .canRetry = canRetryAnswer(),
                .awaitsApproval = approvals_.hasPending() || tools_.confirming(),
                .threadId = threadId_,
                .failure = failure_,
                .truncated = trueOrAbsent(transcript_.isTruncated()),
                .model = absentIfEmpty(lastRunModel_)};
  if (status.phase == Phase::working && state_.hasStream()) {
    status.thinking = trueOrAbsent(reader_.reasoning());
    if (timeUntilSilent() == 0) status.waitingFor = awaitedParty();
  }
  return status;
}

// Streamed text does not move the timer, so it may fire early, and is then set for the time that is left.
// When the stream ends it is set to 0, because a pending timer would keep Node from exiting.
void Session::setSilenceTimer() {
  const std::int64_t left = timeUntilSilent();
  if (left > 0 || lastSilenceTimerMs_ > 0) commands_.add(SetTimer{Timer::silence, left});
  lastSilenceTimerMs_ = left;
}

void Session::reportChanges() {
  setSilenceTimer();
  commands_.addIfChanged(page_.describe(), lastContext_);
  if (streamId_ > 0 && !isPlain()) {
    const SavedSession saved{.threadId = threadId_,
                             .stopped = state_.is(Turn::stopped),
                             .usePlanner = state_.is(Model::planner),
                             .queued = outbox_.queued(),
                             .sent = outbox_.sent(),
                             .results = tools_.unsentResults()};
    commands_.addIfChanged(saved, lastSaved_);
  }
  commands_.addIfChanged(status(), lastStatus_);
}

}  // namespace mcpstack::session
