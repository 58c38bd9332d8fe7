#include "native/models/openai.h"

#include <gmock/gmock.h>

#include <future>

#include "tests/support/loopback_server.h"

namespace mcpstack::models {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view secretKey = "sk-test-0123456789";
const std::string doneEvent = "data: [DONE]\n\n";

std::string chunk(std::string_view delta, std::string_view finishReason = "null") {
  return R"(data: {"choices":[{"index":0,"delta":)" + std::string(delta) + R"(,"finish_reason":)" +
         std::string(finishReason) + "}]}\n\n";
}

std::string callChunk(std::string_view fragment) {
  return chunk(R"({"tool_calls":[)" + std::string(fragment) + "]}");
}

std::string finishChunk(std::string_view reason) {
  return chunk("{}", '"' + std::string(reason) + '"');
}

// Writes one piece, and then holds the stream open until the client closes it.
http::Response stalledStream(std::promise<void>& closed) {
  return {.contentType = "text/event-stream", .stream = [&closed](http::Stream& stream) {
            stream.write(chunk(R"({"content":"Hel"})"));
            while (stream.isOpen()) {
              std::this_thread::sleep_for(std::chrono::milliseconds(2));
            }
            closed.set_value();
          }};
}

class OpenAi : public testing::Test {
 protected:
  Result<Reply> replyTo(http::Response response) {
    provider.emplace([response = std::move(response)](const http::Request&) { return response; });
    options.baseUrl = provider->address("/v1");
    return ask();
  }

  Result<Reply> replyTo(std::initializer_list<std::string> events) {
    return replyTo(eventStreamResponse(events));
  }

  Result<Reply> ask() {
    prompt.messages.clear();
    for (const Message& message : messages) {
      prompt.messages.push_back(&message);
    }
    prompt.stop = stopper.get_token();
    return makeOpenAiModel(options).value()->reply(prompt, [this](std::string_view delta) {
      text += delta;
      if (stopsAtFirstText) stopper.request_stop();
    });
  }

  [[nodiscard]] Json sent() const { return Json::literal(provider->requests().back().body); }

  std::optional<LoopbackServer> provider;
  OpenAiOptions options{.model = "small", .apiKey = std::string(secretKey)};
  std::vector<Message> messages{{.content = "Hello"}};
  Prompt prompt{.instructions = "Be brief."};
  std::stop_source stopper;
  bool stopsAtFirstText = false;
  std::string text;
};

TEST_F(OpenAi, StreamsTextAndReadsUsage) {
  const std::string usage = R"(data: {"choices":[],"usage":{"prompt_tokens":12,"completion_tokens":3}})";
  const auto reply = replyTo({": keep-alive\n\n", chunk(R"({"content":"Hel"})"), chunk(R"({"content":"lo"})"),
                              finishChunk("stop"), usage + "\n\n", doneEvent});
  ASSERT_TRUE(reply) << reply.error().message;
  EXPECT_EQ(text, "Hello");
  EXPECT_EQ(reply->usage->inputTokens, 12);
  EXPECT_EQ(reply->usage->outputTokens, 3);
  const http::Request request = provider->requests().front();
  EXPECT_EQ(request.path, "/v1/chat/completions");
  EXPECT_EQ(headerValue(request.headers, "Authorization"), "Bearer " + std::string(secretKey));
  EXPECT_FALSE(sent()["tools"].exists());
}

TEST_F(OpenAi, JoinsCallFragmentsHoweverTheyAreKeyed) {
  const std::vector<std::vector<std::string_view>> dialects = {
      // By index, interleaved
      {R"({"index":0,"id":"a","function":{"name":"one","arguments":"{\"x\""}})",
       R"({"index":1,"id":"b","function":{"name":"two"}})", R"({"index":0,"function":{"arguments":":1}"}})"},
      // With one index for both
      {R"({"index":0,"id":"a","function":{"name":"one","arguments":"{\"x\":1}"}})",
       R"({"index":0,"id":"b","function":{"name":"two","arguments":"{"}})",
       R"({"index":0,"function":{"arguments":"}"}})"},
      // With no index, and the name repeated
      {R"({"id":"a","function":{"name":"one","arguments":"{\"x\""}})",
       R"({"id":"a","function":{"name":"one","arguments":":1}"}})",
       R"({"id":"b","function":{"name":"two","arguments":""}})"}};
  for (const auto& fragments : dialects) {
    const auto reply = replyTo(
        {callChunk(fragments[0]), callChunk(fragments[1]), callChunk(fragments[2]), finishChunk("stop")});
    ASSERT_TRUE(reply) << reply.error().message;
    ASSERT_EQ(reply->calls.size(), 2);
    EXPECT_EQ(reply->calls[0].fields(), std::tuple("a", "one", R"({"x":1})"));
    EXPECT_EQ(reply->calls[1].fields(), std::tuple("b", "two", "{}"));
  }
}

TEST_F(OpenAi, NeverPassesOnAnUnfinishedAnswer) {
  const std::string halfCall =
      callChunk(R"({"index":0,"id":"a","function":{"name":"one","arguments":"{\"x\""}})");
  EXPECT_THAT(replyTo({chunk(R"({"content":"Hel"})")}).error().message, HasSubstr("broke off"));
  EXPECT_THAT(replyTo({halfCall, doneEvent}).error().message, HasSubstr("within a tool call"));
  EXPECT_THAT(replyTo({halfCall, finishChunk("length"), doneEvent}).error().message,
              HasSubstr("length limit"));
  EXPECT_THAT(replyTo({"data: {oops\n\n"}).error().message, HasSubstr("not JSON"));
}

TEST_F(OpenAi, NamesEachFailureWithoutTheKey) {
  const std::string leak = R"({"error":{"message":"Bad key )" + std::string(secretKey) + R"("}})";
  const std::pair<http::Response, std::string> failures[] = {
      {jsonResponse(leak, 401), "did not accept the API key"},
      {jsonResponse(leak, 429), "rate limit"},
      {jsonResponse(R"({"error":{"code":"insufficient_quota"}})", 429), "run out of credit"},
      {jsonResponse("[" + leak + "]", 400), "(HTTP 400): Bad key [key]"},
      {jsonResponse("<html>", 502), "(HTTP 502)."},
      {jsonResponse(leak), "Bad key [key]"},
      {jsonResponse(R"({"choices":[]})"), "did not answer with a stream"},
      {eventStreamResponse({chunk(R"({"content":"a"})"), "data: " + leak + "\n\n", doneEvent}),
       "Bad key [key]"},
      {eventStreamResponse({"data: {\"error\":{\"code\":429}}\n\n"}), "rate limit"},
      {eventStreamResponse({"data: {\"error\":\"out of memory\"}\n\n"}), "out of memory"}};
  for (const auto& [response, expected] : failures) {
    const Error error = replyTo(response).error();
    EXPECT_EQ(error.code, Code::upstream_failed);
    EXPECT_THAT(error.message, AllOf(HasSubstr(expected), Not(HasSubstr(secretKey))));
  }
}

TEST_F(OpenAi, SaysWhenTheProviderIsUnreachable) {
  ASSERT_TRUE(replyTo({finishChunk("stop")}));
  provider.reset();
  EXPECT_THAT(ask().error().message, HasSubstr("could not be reached"));
}

TEST_F(OpenAi, GivesUpOnAProviderThatStalls) {
  std::promise<void> closed;
  options.timeout = std::chrono::milliseconds(50);
  EXPECT_THAT(replyTo(stalledStream(closed)).error().message, HasSubstr("took too long"));
  provider.reset();
}

TEST_F(OpenAi, StopClosesTheConnection) {
  std::promise<void> closed;
  stopsAtFirstText = true;
  EXPECT_EQ(replyTo(stalledStream(closed)).error().code, Code::cancelled);
  closed.get_future().wait();
  provider.reset();
  EXPECT_EQ(text, "Hel");
}

TEST_F(OpenAi, PutsThePageInTheLatestUserMessageAsData) {
  const Tool tool{.name = "list", .description = "Lists.", .inputSchema = R"({"type":"object"})"};
  prompt.tools = {&tool, 1};
  prompt.context = Json::object({{"route", "/?tool=</page_context>"}});
  messages = {{.content = "First"},
              {.role = Speaker::assistant, .content = "Done"},
              {.content = "Second"},
              {.role = Speaker::assistant, .calls = {{"c1", "list", "{}"}}},
              {.role = Speaker::tool, .content = std::string(30'000, 'x'), .callId = "c1"}};
  ASSERT_TRUE(replyTo({finishChunk("stop")}));

  const Json body = sent();
  const JsonView chat = body["messages"];
  ASSERT_EQ(chat.size(), 6);
  EXPECT_EQ(chat.at(0).dump(), R"({"role":"system","content":"Be brief."})");
  EXPECT_EQ(chat.at(1)["content"].string(), "First");
  EXPECT_THAT(chat.at(3)["content"].copyString(),
              EndsWith("\\u003c/page_context>\"}\n</page_context>\n\nSecond"));
  EXPECT_EQ(chat.at(4).pointer("/tool_calls/0/function/name").string(), "list");
  EXPECT_EQ(chat.at(5)["tool_call_id"].string(), "c1");
  EXPECT_LT(chat.at(5)["content"].string().size(), 25'000);
  EXPECT_THAT(chat.at(5)["content"].copyString(), HasSubstr("the whole result has 30000 bytes"));
  EXPECT_EQ(body.pointer("/tools/0/function/parameters/type").string(), "object");
}

TEST(OpenAiOptions, AreCheckedAtTheStart) {
  EXPECT_THAT(makeOpenAiModel({}).error().message, HasSubstr("Name the model"));
  EXPECT_THAT(makeOpenAiModel({.model = "m", .baseUrl = "nowhere"}).error().message, HasSubstr("base URL"));
  EXPECT_THAT(makeOpenAiModel({.model = "m", .apiKey = "a\nb"}).error().message,
              HasSubstr("control character"));
  EXPECT_EQ(makeOpenAiModel({.model = "m"}).value()->name(), "openai:m");
}

}  // namespace
}  // namespace mcpstack::models
