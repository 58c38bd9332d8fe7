#include "native/agent/stream/live_run.h"

#include <gtest/gtest.h>

#include "native/agent/stream/events.h"

namespace mcpstack::agent {
namespace {

TEST(LiveRuns, MergeUnreadTextOnlyWithinAMessageAndBetweenOtherEvents) {
  LiveRun live("owner", "run");
  live.publishText("first", "One ");
  live.publishText("first", "two");
  live.publishStored(events::textEnd("first"), 1);
  live.publishText("second", "Three");
  live.publishText("third", "Four");
  live.close(events::textEnd("third"));

  std::string read;
  live.follow(0, [&](std::string_view bytes) {
    read += bytes;
    return true;
  });
  const std::string stored = events::textContent("first", "One two") + events::textEnd("first");
  EXPECT_EQ(read, stored + events::textContent("second", "Three") + events::textContent("third", "Four") +
                      events::textEnd("third"));
  EXPECT_EQ(live.checkpoint().value().offset, stored.size());
}

}  // namespace
}  // namespace mcpstack::agent
