#include "tests/native/models/mock_provider.h"

namespace mcpstack::models {
namespace {

class Responses : public MockProvider {
 protected:
  Responses() { use("openai-responses:gpt-6-astra"); }

  static std::string event(const std::string& type, const std::string& members) {
    return dataEvent(R"({"type":"response.)" + type + "\"," + members + "}");
  }
  static std::string item(const std::string& json, const std::string& between = "") {
    return event("output_item.added", R"("item":)" + json) + between +
           event("output_item.done", R"("item":)" + json);
  }
  static std::string message(const std::string& words, const std::string& phase) {
    return item(R"({"type":"message","id":"msg_1","phase":")" + phase + "\"}",
                event("output_text.delta", R"("delta":")" + words + "\""));
  }

  const std::string thought =
      item(R"({"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":"x"})");
  const std::string call =
      item(R"({"type":"function_call","id":"fc_1","call_id":"a","name":"one","arguments":"{}"})");
  const std::string completed = event("completed", R"("response":{"usage":
      {"input_tokens":100,"input_tokens_details":{"cached_tokens":60},"output_tokens":7}})");
};

TEST_F(Responses, SendsItsItemsBackInOrder) {
  const Step step = askStream({thought, message("Looking", "commentary"), call, completed});
  ASSERT_TRUE(step.reply) << step.reply.error().message;
  EXPECT_EQ(timeline, "()Looking");
  EXPECT_EQ(std::tuple(step.usage->inputTokens, step.usage->cachedTokens, step.usage->outputTokens),
            std::tuple(100, 60, 7));
  appendStep(step, "Found");

  const Json request = nextRequest();
  EXPECT_EQ(server.requests().back().path, "/v1/responses");
  EXPECT_EQ(request["store"].dump() + request["include"].dump(), R"(false["reasoning.encrypted_content"])");
  EXPECT_EQ(request["input"], Json::literal(R"([
    {"role":"user","content":"Hello"},
    {"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":"x"},
    {"type":"message","id":"msg_1","role":"assistant","status":"completed","phase":"commentary",
     "content":[{"type":"output_text","text":"Looking","annotations":[]}]},
    {"type":"function_call","id":"fc_1","call_id":"a","name":"one","arguments":"{}"},
    {"type":"function_call_output","call_id":"a","output":"Found"}])"));

  prompt.instructions = "Be thorough.";
  EXPECT_THAT(nextRequest()["input"].dump(), AllOf(HasSubstr("Looking"), Not(HasSubstr(R"("id")"))));
}

TEST_F(Responses, SendsNoIdWithoutItsReasoning) {
  appendStep(askStream({item(R"({"type":"reasoning","id":"rs_1"})"), message("One", "commentary"),
                        message("Two", "final_answer"), call, completed}));
  EXPECT_EQ(text, "One\n\nTwo");
  const Json input = nextRequest()["input"];
  EXPECT_EQ(input.at(2).dump(),
            R"({"type":"message","role":"assistant","content":"Two","phase":"final_answer"})");
  EXPECT_THAT(input.dump(), Not(HasSubstr(R"("id")")));
}

TEST_F(Responses, RunsNoCallOfAnAnswerThatEndedEarly) {
  const auto incomplete = [](const std::string& reason) {
    return event("incomplete", R"("response":{"incomplete_details":{"reason":")" + reason + "\"}}");
  };
  const std::pair<std::string, std::string> endings[] = {
      {"", "broke off"},
      {incomplete("max_output_tokens"), "length limit"},
      {incomplete("content_filter"), "content filter"},
      {incomplete("reasoning_deadline_exceeded"), "stopped before it finished"},
      {event("failed", R"("response":{"error":{"code":"rate_limit_exceeded"}})"), "rate limit"},
      {dataEvent(R"({"type":"error","code":null,"message":"Lost"})"), "Lost"}};
  for (const auto& [ending, expected] : endings) {
    EXPECT_THAT(failureOf(eventStreamResponse({call + ending})).error.message, HasSubstr(expected));
  }
}

TEST_F(Responses, StopsAskingForReasoningThatAModelDoesNotHave) {
  use("azure:my-deployment", "");
  const Step step = ask({refusing("Encrypted content is not supported with this model."),
                         eventStreamResponse({message("Hi", "final_answer"), completed})});
  EXPECT_TRUE(step.reply);
  EXPECT_FALSE(sent()["include"].exists());
  EXPECT_EQ(headerValue(server.requests().back().headers, "api-key"), secretKey);
}

}  // namespace
}  // namespace mcpstack::models
