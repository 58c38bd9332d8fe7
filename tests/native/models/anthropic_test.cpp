#include "tests/native/models/mock_provider.h"

namespace mcpstack::models {
namespace {

class Anthropic : public MockProvider {
 protected:
  Anthropic() { use("anthropic:small", ""); }

  static std::string event(const std::string& type, const std::string& members) {
    return "event: " + type + "\n" + dataEvent(R"({"type":")" + type + "\"," + members + "}");
  }
  static std::string start(int index, const std::string& block) {
    return event("content_block_start", std::format(R"("index":{},"content_block":{})", index, block));
  }
  static std::string delta(int index, const std::string& delta) {
    return event("content_block_delta", std::format(R"("index":{},"delta":{})", index, delta));
  }
  static std::string stop(const std::string& reason, const std::string& usage = R"({"output_tokens":5})") {
    return event("message_delta", R"("delta":{"stop_reason":")" + reason + R"("},"usage":)" + usage);
  }
  static std::string toolUse(int index, const std::string& id) {
    return start(index, R"({"type":"tool_use","id":")" + id + R"(","name":"one","input":{}})");
  }

  static http::Response thinkingAndSaying(const std::string& signature) {
    return eventStreamResponse(
        {start(0, R"({"type":"thinking","thinking":"","signature":")" + signature + "\"}"),
         start(1, R"({"type":"text","text":"Yes"})"), stop("end_turn")});
  }

  // Adds a turn in which the model thinks, followed by the user's next message.
  void turn(const std::string& signature) {
    appendStep(ask({thinkingAndSaying(signature)}));
    messages.push_back({.content = "More"});
  }

  [[nodiscard]] std::string signaturesSent() const {
    std::string signatures;
    const Json request = sent();
    for (const JsonView message : request["messages"].items()) {
      signatures += message.pointer("/content/0/signature").string();
    }
    return signatures;
  }
};

TEST_F(Anthropic, ReadsInterleavedBlocksAndSkipsWhatItDoesNotKnow) {
  const Step step =
      askStream({start(0, R"({"type":"text","text":""})"), event("ping", R"("x":1)"),
                 delta(0, R"({"type":"text_delta","text":"Hi"})"), toolUse(1, "a"), toolUse(2, "b"),
                 delta(1, R"({"type":"input_json_delta","partial_json":"{\"x\""})"),
                 delta(2, R"({"type":"input_json_delta","partial_json":""})"),
                 event("novelty", R"("index":1)"), start(3, R"({"type":"novel_block"})"),
                 delta(1, R"({"type":"input_json_delta","partial_json":":1}"})"), stop("tool_use")});
  ASSERT_TRUE(step.reply) << step.reply.error().message;
  EXPECT_EQ(text, "Hi");
  EXPECT_EQ(toJson(step.reply->calls).dump(),
            R"([{"id":"a","name":"one","arguments":"{\"x\":1}"},{"id":"b","name":"one","arguments":"{}"}])");

  const http::Request request = server.requests().front();
  EXPECT_EQ(request.path, "/v1/messages");
  EXPECT_EQ(headerValue(request.headers, "x-api-key"), secretKey);
  EXPECT_EQ(headerValue(request.headers, "anthropic-version"), "2023-06-01");
  EXPECT_EQ(sent()["max_tokens"].integer(), 4096);
}

TEST_F(Anthropic, TakesUsageAsRunningTotalsAndPricesTheCache) {
  settings.price = Price{.input = 4, .output = 20, .cacheRead = 0.4};
  const Step step = askStream(
      {event("message_start", R"("message":{"usage":{"input_tokens":10,"cache_read_input_tokens":1000,
                                 "cache_creation_input_tokens":100,"output_tokens":1}})"),
       event("message_delta", R"("delta":{},"usage":{"output_tokens":4})"),
       stop("end_turn", R"({"output_tokens":9,"input_tokens":null})")});
  EXPECT_EQ(step.usage->inputTokens, 1110);
  EXPECT_EQ(step.usage->cachedTokens, 1000);
  EXPECT_EQ(step.usage->outputTokens, 9);
  EXPECT_EQ(step.usage->costMicros, 40 + 400 + 500 + 180);
}

TEST_F(Anthropic, ReplaysThinkingUntouchedAndInOrder) {
  appendStep(askStream({start(0, R"({"type":"thinking","thinking":"","signature":""})"),
                        delta(0, R"({"type":"thinking_delta","thinking":" Hm\n"})"),
                        delta(0, R"({"type":"signature_delta","signature":"sig"})"), toolUse(1, "a"),
                        start(2, R"({"type":"redacted_thinking","data":"opaque"})"),
                        start(3, R"({"type":"text","text":"Also"})"), toolUse(4, "b"), stop("tool_use")}));
  EXPECT_EQ(timeline, "()()Also");
  EXPECT_EQ(nextRequest().pointer("/messages/1/content"), Json::literal(R"([
    {"type":"thinking","thinking":" Hm\n","signature":"sig"}, {"type":"tool_use","id":"a","name":"one","input":{}},
    {"type":"redacted_thinking","data":"opaque"}, {"type":"text","text":"Also"},
    {"type":"tool_use","id":"b","name":"one","input":{}}])"));
}

TEST_F(Anthropic, DropsOnlyTheThinkingThatAChangeHasMadeStale) {
  turn("a");
  turn("b");
  turn("c");
  EXPECT_EQ(signaturesSent(), "ab");

  messages[2].content = "Changed";
  turn("d");
  EXPECT_EQ(signaturesSent(), "a");
  turn("e");
  EXPECT_EQ(signaturesSent(), "ad");

  prompt.instructions = "Be thorough.";
  turn("f");
  EXPECT_EQ(signaturesSent(), "");
  EXPECT_EQ(sent().pointer("/messages/1/content/0/text").string(), "Yes");
}

TEST_F(Anthropic, GoesOnWithoutThinkingThatIsRefusedAllTheSame) {
  turn("a");
  const http::Response stale =
      refusing("Invalid signature in thinking block. It is bound to another conversation.");
  appendStep(ask({stale, thinkingAndSaying("b")}));
  EXPECT_EQ(signaturesSent(), "");
  messages.push_back({.content = "More"});
  turn("c");
  EXPECT_EQ(signaturesSent(), "b");

  const std::size_t before = server.requests().size();
  EXPECT_THAT(ask({stale}).reply.error().message, HasSubstr("Invalid signature"));
  EXPECT_EQ(server.requests().size(), before + 2);
}

TEST_F(Anthropic, GoesOnWithAThreadOfTheFirstRelease) {
  messages.push_back({.role = Speaker::assistant,
                      .calls = {{"a", "renderPaginatedResourceList", R"({"rows":[{"n":1}]})"}},
                      .providerState = R"({"model": "anthropic:small", "unfilled": {"0": {"from": "r1"}},
                        "reasoning": [{"type": "thinking", "thinking": "", "signature": "old"}, null]})"});
  messages.push_back({.role = Speaker::tool, .content = "{}", .callId = "a"});
  EXPECT_EQ(nextRequest().pointer("/messages/1/content"), Json::literal(R"([
    {"type":"tool_use","id":"a","name":"renderPaginatedResourceList","input":{"from":"r1"}}])"));
}

TEST_F(Anthropic, AnswersEveryCallInTheNextMessageAndMarksTheCache) {
  messages = {{.content = "First"},
              {.role = Speaker::assistant, .content = " ", .calls = {{"a", "one", "{}"}, {"b", "one", "{}"}}},
              {.role = Speaker::tool, .content = "fine", .callId = "a"},
              {.role = Speaker::tool, .content = "declined: No.", .callId = "b", .failed = true},
              {.content = "Second"}};
  tools = {{"one", "", "{}"}, {"two", "", "{}"}};
  const Json request = nextRequest();
  EXPECT_EQ(request["system"],
            Json::literal(R"([{"type":"text","text":"Be brief.","cache_control":{"type":"ephemeral"}}])"));
  EXPECT_EQ(request["messages"], Json::literal(R"([
    {"role":"user","content":[{"type":"text","text":"First","cache_control":{"type":"ephemeral"}}]},
    {"role":"assistant","content":[{"type":"tool_use","id":"a","name":"one","input":{}},
                                   {"type":"tool_use","id":"b","name":"one","input":{}}]},
    {"role":"user","content":[
      {"type":"tool_result","tool_use_id":"a","content":"fine"},
      {"type":"tool_result","tool_use_id":"b","content":"declined: No.","is_error":true},
      {"type":"text","text":"Second","cache_control":{"type":"ephemeral"}}]}])"));
}

TEST_F(Anthropic, RunsNoCallOfAnAnswerThatEndedEarly) {
  const std::pair<std::string, std::string> endings[] = {
      {"", "broke off"},
      {stop("max_tokens"), "length limit"},
      {stop("refusal"), "refused"},
      {stop("pause_turn"), "stopped before it finished"},
      {stop("schema_enforcement_failed"), "stopped before it finished"},
      {stop("model_context_window_exceeded"), "too long for the model's context"},
      {event("error", R"("error":{"type":"overloaded_error","message":"Overloaded"})"), "is overloaded"}};
  for (const auto& [ending, expected] : endings) {
    EXPECT_THAT(failureOf(eventStreamResponse({toolUse(0, "a") + ending})).error.message,
                HasSubstr(expected));
  }
}

TEST_F(Anthropic, TriesAgainWhenOverloadedWithinAStream) {
  const Step step =
      ask({eventStreamResponse({event("error", R"("error":{"type":"overloaded_error"})")}),
           eventStreamResponse({start(0, R"({"type":"text","text":"Hi"})"), stop("end_turn")})});
  EXPECT_TRUE(step.reply);
  EXPECT_EQ(text, "Hi");
}

}  // namespace
}  // namespace mcpstack::models
