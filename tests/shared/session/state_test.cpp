#include "shared/session/state.h"

#include <gmock/gmock.h>

namespace mcpstack::session {
namespace {

State after(std::initializer_list<Trigger> triggers) {
  State state;
  for (const Trigger trigger : triggers) {
    state.apply(trigger);
  }
  return state;
}

TEST(State, ABrokenStreamIsReadAgainBeforeTheNextRun) {
  State state =
      after({Trigger::runSent, Trigger::runStarted, Trigger::streamLost, Trigger::reconnectScheduled});
  EXPECT_FALSE(state.hasStream());
  EXPECT_TRUE(state.mustAttach());

  state.apply(Trigger::attachSent);
  state.apply(Trigger::attachStarted);
  EXPECT_TRUE(state.mustAttach());
  state.apply(Trigger::runFinished);
  EXPECT_TRUE(state.is(Thread::current));
}

TEST(State, ASavedThreadThatTheServerLacksIsLocalAgain) {
  EXPECT_TRUE(
      after({Trigger::threadRestored, Trigger::attachSent, Trigger::threadMissing}).is(Thread::local));
}

TEST(State, StopOutlastsTheRunThatItEnds) {
  for (const Trigger ending : {Trigger::runFinished, Trigger::runFailed, Trigger::turnFailed}) {
    EXPECT_TRUE(after({Trigger::runSent, Trigger::stopPressed, ending}).is(Turn::stopped));
  }
}

TEST(State, StopGivesUpReconnectingButKeepsAnOpenStream) {
  EXPECT_TRUE(after({Trigger::reconnectScheduled, Trigger::stopPressed}).is(Connection::idle));
  EXPECT_TRUE(after({Trigger::runSent, Trigger::stopPressed}).hasStream());
}

TEST(State, ARetryOutlastsTheOldErrorThatAttachingShows) {
  State state =
      after({Trigger::turnFailed, Trigger::failureRetried, Trigger::attachSent, Trigger::runFailed});
  EXPECT_TRUE(state.is(Turn::retrying));
  state.apply(Trigger::turnFailed);
  EXPECT_TRUE(state.is(Turn::interrupted));
}

TEST(State, AnAnswerIsToBeReplacedUntilTheServerStartsOnIt) {
  State state = after({Trigger::answerRetried, Trigger::runSent, Trigger::streamLost, Trigger::attachSent,
                       Trigger::attachStarted, Trigger::streamEnded, Trigger::runSent});
  EXPECT_TRUE(state.is(LastAnswer::replace));
  state.apply(Trigger::runStarted);
  EXPECT_TRUE(state.is(LastAnswer::keep));
}

}  // namespace
}  // namespace mcpstack::session
