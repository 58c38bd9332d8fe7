// Every transition of a session's state is in this file.
//
// The state is several small machines side by side, because the things that they track change independently.
// The user can stop a turn while its stream is still open, and a stream can break whatever the turn is doing.
// One machine would need a state for each combination. Three of them carry the design:
//
//   Connection  What request is open?
//   Turn        May the session start the next run by itself?
//   Thread      Can the transcript be trusted, or must it first be read again from the server?
//
// Four more each remember one thing until it has been acted on: LastAnswer, LeftoverCalls, Decider and Model.
//
// Session never sets a state. It reports what has happened as a Trigger, and every machine looks the trigger
// up in its own table. The first row that fits is taken, and a machine without such a row stays as it is.
// After each message, Session::advance reads the states and chooses the next step: to run a frontend call, to
// attach, to start a run, or to wait.
//
// A turn whose connection breaks goes like this:
//
//   Trigger              Connection           Turn   Thread
//                        idle                 open   local
//   runSent              runSent              open   local
//   runStarted           running              open   current
//   streamLost           idle                 open   stale
//   reconnectScheduled   waitingToReconnect   open   stale
//   attachSent           attachSent           open   stale
//   attachStarted        attached             open   stale
//   runFinished          attached             open   current
//   streamEnded          idle                 open   current
//
// Data is not state in this sense, and stays with its owner: unsent messages in Outbox, calls in ToolRunner,
// cards in Approvals, and the text of a failure in Session. The order of a stream's events is checked by
// agui::EventReader before they become triggers.
#include "shared/session/state.h"

#include <optional>

namespace mcpstack::session {
namespace {

template <class Machine>
struct Transition {
  Trigger trigger;
  std::optional<Machine> from;
  Machine to;
};

constexpr std::nullopt_t anyState = std::nullopt;

constexpr Transition<Connection> connectionTransitions[] = {
    {Trigger::attachSent, anyState, Connection::attachSent},
    {Trigger::attachStarted, Connection::attachSent, Connection::attached},
    {Trigger::runSent, Connection::idle, Connection::runSent},
    {Trigger::runStarted, Connection::runSent, Connection::running},
    {Trigger::streamEnded, anyState, Connection::idle},
    {Trigger::streamLost, anyState, Connection::idle},
    {Trigger::reconnectScheduled, Connection::idle, Connection::waitingToReconnect},
    // Stop leaves an open stream alone, because it brings the rest of the text that the server keeps.
    {Trigger::stopPressed, Connection::waitingToReconnect, Connection::idle},
};

// Only a new run or a retry leads out of `stopped`. The end of the run that was stopped does not.
constexpr Transition<Turn> turnTransitions[] = {
    {Trigger::runSent, anyState, Turn::open},
    {Trigger::runFinished, Turn::interrupted, Turn::open},
    {Trigger::runFinished, Turn::retrying, Turn::open},
    {Trigger::callDeclinedByMessage, Turn::open, Turn::interrupted},
    // A retry attaches first and then sees the old RUN_ERROR again, so that event does not end `retrying`.
    {Trigger::runFailed, Turn::open, Turn::interrupted},
    {Trigger::turnFailed, Turn::open, Turn::interrupted},
    {Trigger::turnFailed, Turn::retrying, Turn::interrupted},
    {Trigger::failureRetried, anyState, Turn::retrying},
    {Trigger::nothingToRetry, Turn::retrying, Turn::interrupted},
    {Trigger::stopPressed, anyState, Turn::stopped},
    {Trigger::turnHalted, anyState, Turn::stopped},
    {Trigger::answerRetried, Turn::stopped, Turn::open},
};

constexpr Transition<Thread> threadTransitions[] = {
    {Trigger::threadRestored, Thread::local, Thread::unverified},
    // RUN_STARTED proves that the server holds the thread.
    {Trigger::runStarted, Thread::local, Thread::current},
    {Trigger::runStarted, Thread::unverified, Thread::stale},
    {Trigger::attachStarted, Thread::local, Thread::current},
    {Trigger::attachStarted, Thread::unverified, Thread::stale},
    // At the end of a run, the session has heard all that the server knows.
    {Trigger::runFinished, Thread::stale, Thread::current},
    {Trigger::runFailed, Thread::stale, Thread::current},
    {Trigger::runFailed, Thread::unverified, Thread::local},
    {Trigger::threadMissing, Thread::stale, Thread::current},
    {Trigger::threadMissing, Thread::unverified, Thread::local},
    {Trigger::streamLost, Thread::current, Thread::stale},
    {Trigger::streamLost, Thread::local, Thread::unverified},
    // Attaching before a retry drops the failed answer, if the server did not keep it.
    {Trigger::failureRetried, Thread::current, Thread::stale},
    {Trigger::failureRetried, Thread::local, Thread::unverified},
};

// A request to replace the answer survives a failed attempt, and ends once the server has started the run.
constexpr Transition<LastAnswer> lastAnswerTransitions[] = {
    {Trigger::answerRetried, anyState, LastAnswer::replace},
    {Trigger::runStarted, anyState, LastAnswer::keep},
    {Trigger::messageQueued, anyState, LastAnswer::keep},
    {Trigger::stopPressed, anyState, LastAnswer::keep},
};

// A thread from the history may have left its calls to another page, so they must not run in this one.
constexpr Transition<LeftoverCalls> leftoverCallsTransitions[] = {
    {Trigger::openedFromHistory, anyState, LeftoverCalls::skip},
    {Trigger::callsQueued, anyState, LeftoverCalls::run},
    {Trigger::runSent, anyState, LeftoverCalls::run},
};

// If another tab has decided first, the session attaches after the stream to see what came of that.
constexpr Transition<Decider> deciderTransitions[] = {
    {Trigger::decisionReplayed, anyState, Decider::anotherTab},
    {Trigger::attachSent, anyState, Decider::thisTab},
    {Trigger::runSent, anyState, Decider::thisTab},
};

// Once the user has chosen the planner, it answers for the rest of the thread.
constexpr Transition<Model> modelTransitions[] = {
    {Trigger::plannerChosen, anyState, Model::planner},
};

template <class Machine, std::size_t count>
Machine nextState(Machine current, Trigger trigger, const Transition<Machine> (&table)[count]) {
  for (const Transition<Machine>& row : table) {
    if (row.trigger == trigger && row.from.value_or(current) == current) return row.to;
  }
  return current;
}

}  // namespace

void State::apply(Trigger trigger) {
  connection_ = nextState(connection_, trigger, connectionTransitions);
  turn_ = nextState(turn_, trigger, turnTransitions);
  thread_ = nextState(thread_, trigger, threadTransitions);
  lastAnswer_ = nextState(lastAnswer_, trigger, lastAnswerTransitions);
  leftoverCalls_ = nextState(leftoverCalls_, trigger, leftoverCallsTransitions);
  decider_ = nextState(decider_, trigger, deciderTransitions);
  model_ = nextState(model_, trigger, modelTransitions);
}

}  // namespace mcpstack::session
