#pragma once

#include <cstdint>

// The states of a session, and the triggers that move it between them. state.cpp explains how they fit
// together, and lists every transition.
namespace mcpstack::session {

// A session has at most one stream from the server at a time. It either attaches, to read the thread and
// follow any run in it, or starts a run of its own.
enum class Connection : std::uint8_t {
  idle,
  waitingToReconnect,
  // The request is out, and the server has not yet sent RUN_STARTED.
  attachSent,
  runSent,
  // The server has sent RUN_STARTED.
  attached,
  running,
};

// A turn is all that follows from one message or decision: runs, and frontend calls between them.
enum class Turn : std::uint8_t {
  // Results of frontend calls start the next run by themselves.
  open,
  // A run failed or the user moved on, so results wait to travel with the next message.
  interrupted,
  // The user has asked to go on after a failure, and that run has not been sent yet.
  retrying,
  // The turn was ended on purpose, so only the user can start the next run.
  stopped,
};

// This says how the transcript relates to the server's copy of the thread.
enum class Thread : std::uint8_t {
  // The server is not known to hold the thread, and there is nothing to ask it.
  local,
  // The server may hold the thread, and only attaching can tell.
  unverified,
  current,
  // The server holds the thread, and may know more of it than the transcript does.
  stale,
};

// This says what the next run does with the agent's last answer.
enum class LastAnswer : std::uint8_t { keep, replace };

// This says what becomes of frontend calls that attaching finds without a result.
enum class LeftoverCalls : std::uint8_t { run, skip };

// This says who answered the approvals that the current stream has reported on.
enum class Decider : std::uint8_t { thisTab, anotherTab };

enum class Model : std::uint8_t { agentsOwn, planner };

enum class Trigger : std::uint8_t {
  // The host has started the session from what it saved.
  threadRestored,
  openedFromHistory,

  // The user has acted.
  messageQueued,
  stopPressed,
  failureRetried,
  answerRetried,
  plannerChosen,
  callDeclinedByMessage,

  // The session has sent a request, or is waiting to.
  attachSent,
  runSent,
  reconnectScheduled,

  // The server has answered.
  attachStarted,
  runStarted,
  decisionReplayed,
  runFinished,
  runFailed,
  threadMissing,
  streamEnded,
  // The stream was aborted or cut, so the server may have gone on without the session.
  streamLost,

  // The session has drawn a conclusion from an answer.
  callsQueued,
  turnHalted,
  turnFailed,
  nothingToRetry,
};

// Holds the state of a session. Nothing changes it but `apply`.
class State {
 public:
  void apply(Trigger trigger);

  [[nodiscard]] bool is(Connection value) const { return connection_ == value; }
  [[nodiscard]] bool is(Turn value) const { return turn_ == value; }
  [[nodiscard]] bool is(Thread value) const { return thread_ == value; }
  [[nodiscard]] bool is(LastAnswer value) const { return lastAnswer_ == value; }
  [[nodiscard]] bool is(LeftoverCalls value) const { return leftoverCalls_ == value; }
  [[nodiscard]] bool is(Decider value) const { return decider_ == value; }
  [[nodiscard]] bool is(Model value) const { return model_ == value; }

  [[nodiscard]] bool hasStream() const {
    return !is(Connection::idle) && !is(Connection::waitingToReconnect);
  }
  [[nodiscard]] bool isAttaching() const { return is(Connection::attachSent) || is(Connection::attached); }
  [[nodiscard]] bool hasStarted() const { return is(Connection::attached) || is(Connection::running); }
  // Returns true if the session must read the thread from the server before it starts a run.
  [[nodiscard]] bool mustAttach() const { return is(Thread::unverified) || is(Thread::stale); }

 private:
  Connection connection_ = Connection::idle;
  Turn turn_ = Turn::open;
  Thread thread_ = Thread::local;
  LastAnswer lastAnswer_ = LastAnswer::keep;
  LeftoverCalls leftoverCalls_ = LeftoverCalls::run;
  Decider decider_ = Decider::thisTab;
  Model model_ = Model::agentsOwn;
};

}  // namespace mcpstack::session
