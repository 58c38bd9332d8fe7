#include "shared/agui/conversation.h"

#include <gmock/gmock.h>

#include "shared/agui/json_patch.h"

namespace mcpstack::agui {
namespace {

// Takes a JSON array of the events that follow RUN_STARTED.
Conversation conversationOf(std::string_view events) {
  Conversation conversation;
  std::string bytes = "data: {\"type\":\"RUN_STARTED\"}\n\n";
  const Json list = Json::parse(events).value();
  for (const JsonView event : list.items()) {
    bytes += "data: " + event.dump() + "\n\n";
  }
  EXPECT_TRUE(EventReader().feed(bytes, [&](const Event& event) { conversation.apply(event); }));
  return conversation;
}

void expectMessages(std::string_view events, std::string_view messages) {
  const Json actual = conversationOf(events).messages();
  EXPECT_TRUE(actual == Json::parse(messages).value()) << actual.dump();
}

TEST(Conversation, CallsJoinTheirMessageAndResultsFollowThem) {
  expectMessages(R"([
    {"type":"TEXT_MESSAGE_CHUNK","messageId":"a","delta":"Look","metadata":{"x":1,"y":1}},
    {"type":"TEXT_MESSAGE_CHUNK","delta":"ing","metadata":{"y":2}},
    {"type":"TEXT_MESSAGE_CHUNK","messageId":"b","delta":"Later"},
    {"type":"TOOL_CALL_CHUNK","toolCallId":"c","toolCallName":"find","parentMessageId":"a","delta":"{"},
    {"type":"TOOL_CALL_CHUNK","delta":"}"},
    {"type":"TOOL_CALL_RESULT","messageId":"r","toolCallId":"c","content":"none"}])",
                 R"([
    {"id":"a","role":"assistant","content":"Looking","metadata":{"x":1,"y":2},
     "toolCalls":[{"id":"c","type":"function","function":{"name":"find","arguments":"{}"}}]},
    {"id":"r","role":"tool","toolCallId":"c","content":"none"},
    {"id":"b","role":"assistant","content":"Later"}])");
}

TEST(Conversation, EventsWriteOverTheMetadataOfASnapshot) {
  expectMessages(R"([
    {"type":"MESSAGES_SNAPSHOT","messages":[{"id":"a","role":"assistant","metadata":{"x":1,"y":1}}]},
    {"type":"TEXT_MESSAGE_CHUNK","messageId":"a","delta":"Hi","metadata":{"y":2,"z":2}}])",
                 R"([{"id":"a","role":"assistant","content":"Hi","metadata":{"x":1,"y":2,"z":2}}])");
}

TEST(Conversation, ASnapshotUpdatesByIdAndSparesActivityAndReasoning) {
  expectMessages(R"([
    {"type":"REASONING_MESSAGE_CHUNK","messageId":"why","delta":"Hm"},
    {"type":"TEXT_MESSAGE_CHUNK","messageId":"kept","delta":"Draft"},
    {"type":"TEXT_MESSAGE_CHUNK","messageId":"gone","delta":"Oops"},
    {"type":"ACTIVITY_SNAPSHOT","messageId":"job","activityType":"import","content":{"done":0}},
    {"type":"ACTIVITY_DELTA","messageId":"job","patch":[{"op":"replace","path":"/done","value":4}]},
    {"type":"MESSAGES_SNAPSHOT","messages":[{"id":"new","role":"user","content":[{"type":"smell"}]},
                                            {"id":"kept","role":"assistant","content":"Final"}]},
    {"type":"TEXT_MESSAGE_CHUNK","messageId":"kept","delta":"!"}])",
                 R"([
    {"id":"why","role":"reasoning","content":"Hm"},
    {"id":"kept","role":"assistant","content":"Final!"},
    {"id":"job","role":"activity","activityType":"import","content":{"done":4}},
    {"id":"new","role":"user","content":[]}])");
}

TEST(Conversation, APatchThatFailsHalfwayLeavesTheState) {
  const Conversation conversation = conversationOf(R"([
    {"type":"STATE_SNAPSHOT","snapshot":{"n":1}},
    {"type":"STATE_DELTA","delta":[{"op":"replace","path":"/n","value":2}]},
    {"type":"STATE_DELTA","delta":[{"op":"replace","path":"/n","value":3},{"op":"remove","path":"/x"}]}])");
  EXPECT_EQ(conversation.state().dump(), R"({"n":2})");
}

TEST(JsonPatch, AppliesEachOperationOrNothing) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"({"op":"add","path":"/a/1","value":9})", R"({"a":[1,9,2],"b/c":{}})"},
      {R"({"op":"add","path":"/a/-","value":null})", R"({"a":[1,2,null],"b/c":{}})"},
      {R"({"op":"remove","path":"/a/0"})", R"({"a":[2],"b/c":{}})"},
      {R"({"op":"remove","path":"/b~1c"})", R"({"a":[1,2]})"},
      {R"({"op":"add","path":"/a","value":0})", R"({"a":0,"b/c":{}})"},
      {R"({"op":"replace","path":"/a/0","value":0})", R"({"a":[0,2],"b/c":{}})"},
      {R"({"op":"replace","path":"","value":0})", "0"},
      {R"({"op":"move","from":"/a/0","path":"/b~1c/d"})", R"({"a":[2],"b/c":{"d":1}})"},
      {R"({"op":"copy","from":"/a","path":"/a/0"})", R"({"a":[[1,2],1,2],"b/c":{}})"},
      {R"({"op":"test","path":"/a/1","value":2})", R"({"a":[1,2],"b/c":{}})"},
      {R"({"op":"test","path":"/a/1","value":3})", "refused"},
      {R"({"op":"add","path":"/a/3","value":1})", "refused"},
      {R"({"op":"add","path":"/a/01","value":1})", "refused"},
      {R"({"op":"add","path":"/a/4294967296","value":1})", "refused"},
      {R"({"op":"add","path":"/a/0/b","value":1})", "refused"},
      {R"({"op":"remove","path":"/a/-"})", "refused"},
      {R"({"op":"add","path":"/x/y","value":1})", "refused"},
      {R"({"op":"add","path":"a","value":1})", "refused"},
      {R"({"op":"replace","path":"/a/-","value":1})", "refused"},
      {R"({"op":"move","from":"/b~1c","path":"/b~1c/d"})", "refused"},
  };
  for (const auto& [operation, expected] : cases) {
    const auto patched =
        applyPatch(Json::literal(R"({"a":[1,2],"b/c":{}})"), Json::array({Json::literal(operation)}));
    EXPECT_EQ(patched ? patched->dump() : "refused", expected) << operation;
  }
}

TEST(JsonPatch, MovesNothingIntoItself) {
  const Json patch = Json::literal(R"([{"op":"move","from":"/0","path":"/0/a"}])");
  EXPECT_FALSE(applyPatch(Json::literal("[{},{}]"), patch));
}

TEST(JsonPatch, TakesVeryManyOperations) {
  Json patch;
  for (int index = 0; index < 50'000; ++index) {
    patch.push(Json::object({{"op", "add"}, {"path", "/rows/-"}, {"value", index}}));
  }
  EXPECT_EQ(applyPatch(Json::literal(R"({"rows":[]})"), patch)->pointer("/rows/49999").integer(), 49'999);
}

TEST(JsonPatch, RefusesToGrowPastWhatAnEventCouldCarry) {
  const auto copyOfAll = [](const std::string& path, int times) {
    Json patch;
    for (int index = 0; index < times; ++index) {
      patch.push(Json::object({{"op", "copy"}, {"from", ""}, {"path", path}}));
    }
    return patch;
  };
  const Json megabyte = Json::array({std::string(1'000'000, 'a')});
  EXPECT_TRUE(applyPatch(megabyte, copyOfAll("/-", 3)));
  EXPECT_FALSE(applyPatch(megabyte, copyOfAll("/-", 4)));
  EXPECT_TRUE(applyPatch(Json::object(), copyOfAll("/a", 127)));
  EXPECT_FALSE(applyPatch(Json::object(), copyOfAll("/a", 128)));
}

}  // namespace
}  // namespace mcpstack::agui
