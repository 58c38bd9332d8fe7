#include <gmock/gmock.h>

#include "shared/agui/events.h"
#include "tests/support/sse_events.h"

namespace mcpstack {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Sse, GivesTheSameEventsWhereverTheStreamIsSplit) {
  const std::string_view stream =
      "\xEF\xBB\xBF"
      "data: caf\xC3\xA9\n\n"
      ": comment\r\nevent: ping\r\nid: 7\r\ndata:one\r\ndata:  two\r\n\r\n"
      "event: dropped\n\n"
      "data\r\r"
      "data: a:b\n\n"
      "data: unfinished\n";
  const auto expected = ElementsAre("|caf\xC3\xA9", "ping|one\n two", "|", "|a:b");

  for (std::size_t first = 0; first <= stream.size(); ++first) {
    for (std::size_t second = first; second <= stream.size(); ++second) {
      const std::string_view middle = stream.substr(first, second - first);
      ASSERT_THAT(sseEventsOf({stream.substr(0, first), middle, stream.substr(second)}), expected)
          << first << " " << second;
    }
  }
}

TEST(Sse, LimitsEachEventAndNotTheStream) {
  SseParser parser;
  int count = 0;
  const auto onEvent = [&](std::string_view, std::string_view) { ++count; };
  const std::string line = "data: " + std::string(SseParser::maxEventBytes / 2, 'x') + "\n";

  EXPECT_TRUE(parser.feed(line + "\n" + line + "\n" + line + "\n", onEvent));
  EXPECT_EQ(parser.feed(line + line, onEvent).error().code, Code::too_large);
  EXPECT_FALSE(parser.feed("\ndata: small\n\n", onEvent));
  EXPECT_EQ(count, 3);
}

struct Reading {
  std::vector<std::string> events;
  std::string error;
  bool complete = false;
};

Reading readEvents(const std::vector<std::string_view>& frames) {
  Reading reading;
  agui::EventReader reader;
  for (const std::string_view frame : frames) {
    const Result<> read = reader.feed("data: " + std::string(frame) + "\n\n", [&](const agui::Event& event) {
      reading.events.push_back(std::string(nameOf(event.type)) + ":" + std::string(event.id));
    });
    reading.error = read ? "" : read.error().message;
  }
  reading.complete = reader.complete();
  return reading;
}

constexpr std::string_view runStarted = R"({"type":"RUN_STARTED"})";
constexpr std::string_view runFinished = R"({"type":"RUN_FINISHED"})";
constexpr std::string_view runError = R"({"type":"RUN_ERROR","message":"no"})";
constexpr std::string_view textStart = R"({"type":"TEXT_MESSAGE_START","messageId":"m"})";
constexpr std::string_view textContent = R"({"type":"TEXT_MESSAGE_CONTENT","messageId":"m","delta":"x"})";

TEST(Events, ChunksArriveAsStartContentAndEnd) {
  const Reading reading =
      readEvents({runStarted, R"({"type":"TEXT_MESSAGE_CHUNK","messageId":"m","delta":"a"})",
                  R"({"type":"FROM_THE_FUTURE"})", R"({"type":"TEXT_MESSAGE_CHUNK","delta":"b"})",
                  R"({"type":"TOOL_CALL_CHUNK","toolCallId":"c","toolCallName":"t"})", runFinished});
  EXPECT_THAT(reading.events, ElementsAre("RUN_STARTED:", "TEXT_MESSAGE_START:m", "TEXT_MESSAGE_CONTENT:m",
                                          "TEXT_MESSAGE_CONTENT:m", "TEXT_MESSAGE_END:m", "TOOL_CALL_START:c",
                                          "TOOL_CALL_END:c", "RUN_FINISHED:"));
  EXPECT_TRUE(reading.complete);
}

TEST(Events, OnlyATerminalEventCompletesAStream) {
  EXPECT_FALSE(readEvents({}).complete);
  EXPECT_FALSE(readEvents({runStarted, textStart, textContent}).complete);
  EXPECT_TRUE(readEvents({runStarted, textStart, runError}).complete);
  EXPECT_TRUE(readEvents({runError}).complete);
}

TEST(Events, NamesWhatIsOutOfOrderOrMalformed) {
  const std::pair<std::vector<std::string_view>, std::string> cases[] = {
      {{textStart}, "TEXT_MESSAGE_START came outside a run"},
      {{runStarted, runStarted}, "inside a run"},
      {{runStarted, textContent}, R"("m", which is not open)"},
      {{runStarted, textStart, textStart}, "twice"},
      {{runStarted, textStart, runFinished}, R"(while "m" was open)"},
      {{runStarted, runFinished, textStart}, "outside a run"},
      {{runError, runError}, "outside a run"},
      {{runStarted, R"({"type":"TEXT_MESSAGE_CHUNK","delta":"a"})"}, R"(has no "messageId")"},
      {{runStarted, R"({"type":"TOOL_CALL_START","toolCallId":"c"})"}, R"(has no "toolCallName")"},
      {{runStarted, R"({"type":"MESSAGES_SNAPSHOT"})"}, R"(has no "messages")"},
      {{runStarted, R"({"type":"TEXT_MESSAGE_CHUNK","messageId":"m","role":"user"})",
        R"({"type":"TEXT_MESSAGE_CHUNK","role":"assistant","delta":"a"})"},
       R"(changes the "role")"},
      {{runStarted, R"({"type":"SUBAGENT_STARTED","subagentRunId":"s","name":"n"})", runFinished},
       R"(while "s" was open)"},
      {{runStarted, R"({"type":"SUBAGENT_ERROR","subagentRunId":"s"})"}, "is not open"},
      {{runStarted, R"({"type":"RUN_FINISHED","outcome":"done"})"}, "no object"},
      {{runStarted, "[DONE]", runFinished}, "Malformed JSON"},
      {{"{}"}, "no type"},
  };
  for (const auto& [frames, problem] : cases) {
    EXPECT_THAT(readEvents(frames).error, HasSubstr(problem));
  }
}

}  // namespace
}  // namespace mcpstack
