#include "tests/native/models/mock_provider.h"

namespace mcpstack::models {
namespace {

class Dialects : public MockProvider {
 protected:
  // Returns the request that follows a call, its result and another user message.
  Json requestAfterAStep(std::string_view model, const std::string& firstDelta = "{}") {
    use(model);
    messages.resize(1);
    appendStep(
        askStream({chunk(firstDelta), callChunk(R"({"id":"a","function":{"name":"one"}})"), finishChunk()}));
    messages.push_back({.content = "More"});
    return nextRequest();
  }
};

TEST_F(Dialects, TheModelDecidesTheNameOfTheTokenLimit) {
  tools = {{"one", "", "{}"}};
  const std::tuple<std::string_view, std::string_view, bool> expectations[] = {
      {"openai:gpt-4o-mini", "max_tokens", false},
      {"openai:gpt-oss:20b", "max_tokens", false},
      {"openai:o3", "max_completion_tokens", false},
      {"openai:gpt-5-mini", "max_completion_tokens", false},
      {"openai:gpt-6-sol", "max_completion_tokens", true},
      {"openai:gpt-5.6-luna", "max_completion_tokens", true},
      {"openrouter:openai/gpt-6-astra", "max_completion_tokens", false}};
  for (const auto& [model, limit, turnsReasoningOff] : expectations) {
    use(model);
    const Json request = nextRequest();
    EXPECT_EQ(request[limit].integer(), 4096) << model;
    EXPECT_EQ(request["reasoning_effort"].string(), turnsReasoningOff ? "none" : "") << model;
  }
}

TEST_F(Dialects, DeepSeekGetsAThoughtWithEveryAnswer) {
  use("deepseek:deepseek-v4-pro");
  appendStep(
      askStream({chunk(R"({"reasoning_content":"Hm"})"), chunk(R"({"content":"Hi"})"), finishChunk()}));
  messages.insert(
      messages.end(),
      {{.content = "More"}, {.role = Speaker::assistant, .content = "Planned"}, {.content = "Go"}});
  const Json chat = nextRequest()["messages"];
  EXPECT_EQ(chat.at(2).dump(), R"({"role":"assistant","content":"Hi","reasoning_content":"Hm"})");
  EXPECT_EQ(chat.at(4).dump(), R"({"role":"assistant","content":"Planned","reasoning_content":""})");
}

TEST_F(Dialects, MistralHasPartsAndTakesTurns) {
  const std::string parts =
      R"([{"type":"thinking","thinking":[{"type":"text","text":"Hm"}]},{"type":"text","text":"So"}])";
  const Json request = requestAfterAStep("mistral:magistral-medium-latest", R"({"content":)" + parts + "}");
  EXPECT_FALSE(request["stream_options"].exists());
  EXPECT_EQ(request.pointer("/messages/2/content").dump(), parts);
  EXPECT_EQ(request.pointer("/messages/4/role").string(), "assistant");
  EXPECT_EQ(request.pointer("/messages/5/content").string(), "More");
}

TEST_F(Dialects, GeminiGetsAPlaceholderForAMissingSignature) {
  constexpr std::string_view place = "/messages/2/tool_calls/0/extra_content/google/thought_signature";
  EXPECT_EQ(requestAfterAStep("gemini:gemini-3.8-flash").pointer(place).string(),
            "skip_thought_signature_validator");
  EXPECT_FALSE(requestAfterAStep("openai:small").pointer(place).exists());
}

TEST_F(Dialects, GptOssGetsNoWordsBesideAThought) {
  const Json request = requestAfterAStep("openai:gpt-oss-20b", R"({"reasoning":"Hm","content":"So"})");
  EXPECT_EQ(request.pointer("/messages/2/reasoning").string(), "Hm");
  EXPECT_EQ(request.pointer("/messages/2/content").dump(), R"("")");
}

TEST_F(Dialects, ClaudeAtOpenRouterGetsCacheMarks) {
  const Json chat = requestAfterAStep("openrouter:anthropic/claude-sonnet-5.6")["messages"];
  EXPECT_TRUE(chat.pointer("/0/content/0/cache_control").exists());
  EXPECT_EQ(chat.pointer("/1/content").dump(), R"([{"type":"text","text":"Hello"}])");
  EXPECT_TRUE(chat.pointer("/4/content/0/cache_control").exists());
  messages.pop_back();
  EXPECT_TRUE(nextRequest().pointer("/messages/3/cache_control").exists());
  EXPECT_THAT(requestAfterAStep("openrouter:qwen/qwen3").dump(), Not(HasSubstr("cache_control")));
}

TEST_F(Dialects, AreLearntFromRefusalsWhereTheNameHidesThem) {
  settings.maxOutputTokens = 32'000;
  Provider provider(settings);
  script({refusing("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
          refusing("max_completion_tokens is too large: 32000. This model supports at most 16384."),
          jsonResponse(R"({"detail":[{"type":"extra_forbidden","loc":["body","stream_options"]}]})", 422),
          saying("Hi")});
  ASSERT_TRUE(sendTo(provider).completed);
  ASSERT_TRUE(sendTo(provider).completed);
  EXPECT_EQ(server.requests().size(), 5);
  EXPECT_EQ(sent()["max_completion_tokens"].integer(), 16'000);
  EXPECT_FALSE(sent()["stream_options"].exists());
}

TEST_F(Dialects, AreNotLearntFromAComplaintThatQuotesAUser) {
  Provider provider(settings);
  script({refusing("Bad input: stream_options max_tokens")});
  EXPECT_FALSE(sendTo(provider).completed);
  script({saying("Hi")});
  ASSERT_TRUE(sendTo(provider).completed);
  EXPECT_TRUE(sent()["stream_options"].exists());
  EXPECT_EQ(sent()["max_tokens"].integer(), 4096);
}

}  // namespace
}  // namespace mcpstack::models
