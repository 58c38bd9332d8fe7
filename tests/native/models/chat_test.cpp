#include "native/models/protocols/chat/chat.h"

#include "native/models/model_call.h"
#include "tests/native/models/mock_provider.h"

namespace mcpstack::models {
namespace {

using Chat = MockProvider;

const std::string wholeCall = callChunk(R"({"index":0,"id":"a","function":{"name":"one","arguments":"{}"}})");

TEST_F(Chat, StreamsTextAndRefusalsAndReadsUsage) {
  const Step step = askStream({": keep-alive\n\n", chunk(R"({"content":"Hel"})"),
                               chunk(R"({"refusal":"lo"})"), finishChunk(), usageChunk(12, 3), doneEvent});
  ASSERT_TRUE(step.reply) << step.reply.error().message;
  EXPECT_EQ(text, "Hello");
  EXPECT_EQ(step.usage->inputTokens, 12);
  EXPECT_EQ(step.usage->outputTokens, 3);
  const http::Request request = server.requests().front();
  EXPECT_EQ(request.path, "/v1/chat/completions");
  EXPECT_EQ(headerValue(request.headers, "Authorization"), "Bearer " + std::string(secretKey));
  EXPECT_TRUE(sent().pointer("/stream_options/include_usage").boolean());
  EXPECT_FALSE(sent()["tools"].exists());
}

TEST_F(Chat, JoinsCallFragmentsHoweverTheyAreKeyed) {
  const std::vector<std::vector<std::string>> dialects = {
      // Fragments are keyed by index, and interleaved.
      {R"({"index":0,"id":"a","function":{"name":"one","arguments":"{\"x\""}})",
       R"({"index":1,"id":"b","function":{"name":"two"}})", R"({"index":0,"function":{"arguments":":1}"}})"},
      // Both calls have the same index, as Ollama has sent them.
      {R"({"index":0,"id":"a","function":{"name":"one","arguments":"{\"x\":1}"}})",
       R"({"index":0,"id":"b","function":{"name":"two","arguments":"{"}})",
       R"({"index":0,"function":{"arguments":"}"}})"},
      // There is no index, as with Gemini, and the name is repeated.
      {R"({"id":"a","function":{"name":"one","arguments":"{\"x\""}})",
       R"({"id":"a","function":{"name":"one","arguments":":1}"}})",
       R"({"id":"b","function":{"name":"two","arguments":""}})"},
      // There is neither index nor id, and the arguments are an object.
      {R"({"id":null,"function":{"name":"one","arguments":{"x":1}}})", R"({"function":{"name":"two"}})",
       R"({"function":{"arguments":"{}"}})"}};
  for (const auto& fragments : dialects) {
    const Step step =
        askStream({callChunk(fragments[0]), callChunk(fragments[1]), callChunk(fragments[2]), finishChunk()});
    ASSERT_TRUE(step.reply) << step.reply.error().message;
    std::vector<std::string> calls;
    for (const ToolCall& call : step.reply->calls) {
      calls.push_back(call.name + call.arguments);
    }
    EXPECT_THAT(calls, ElementsAre(R"(one{"x":1})", "two{}"));
  }
}

TEST_F(Chat, NeverPassesOnAnUnfinishedAnswer) {
  const std::string halfCall =
      callChunk(R"({"index":0,"id":"a","function":{"name":"one","arguments":"{\"x\""}})");
  const std::pair<std::vector<std::string>, std::string> endings[] = {
      {{wholeCall}, "broke off"},
      {{halfCall, doneEvent}, "within a tool call"},
      {{wholeCall, finishChunk("length"), doneEvent}, "length limit"},
      {{finishChunk("content_filter")}, "content filter"},
      {{wholeCall, finishChunk("error")}, "stopped before it finished"},
      {{wholeCall, finishChunk("insufficient_system_resource")}, "stopped before it finished"},
      {{wholeCall, finishChunk("model_length")}, "length limit"},
      {{"data: {oops\n\n"}, "not JSON"},
      {{wholeCall, "error: {\"code\":500,\"message\":\"slot lost\"}\n\n", doneEvent}, "slot lost"}};
  for (const auto& [events, expected] : endings) {
    EXPECT_THAT(failureOf(eventStreamResponse(events)).error.message, HasSubstr(expected));
  }
}

TEST(ChatStream, FindsAFieldNamedErrorWhereverTheStreamIsCut) {
  const std::string sent = wholeCall + "error: {\"message\":\"slot lost\"}\n\n" + doneEvent;
  const Listener ignore{[](std::string_view) {}};
  for (std::size_t cut = 0; cut < sent.size(); ++cut) {
    const auto stream = chatStream(ignore, "");
    stream->feed(sent.substr(0, cut));
    stream->feed(sent.substr(cut));
    EXPECT_THAT(stream->finish().error().error.message, HasSubstr("slot lost")) << cut;
  }
}

TEST_F(Chat, LeavesMalformedArgumentsOfAFinishedCallToTheAgentLoop) {
  EXPECT_EQ(ask({calling("one", "{x")}).reply->calls.front().arguments, "{x");
}

TEST_F(Chat, ReturnsGeminisSignatureOnItsCallToTheSameModelOnly) {
  appendStep(askStream({wholeCall, callChunk(R"({"extra_content":{"google":{"thought_signature":"sig"}}})"),
                        callChunk(R"({"id":"b","function":{"name":"two"}})"), finishChunk()}));
  const Json calls = nextRequest().pointer("/messages/2/tool_calls");
  EXPECT_EQ(calls.pointer("/0/extra_content/google/thought_signature").string(), "sig");
  EXPECT_EQ(calls.at(1),
            Json::literal(R"({"id":"b","type":"function","function":{"name":"two","arguments":"{}"}})"));

  settings.id = "other";
  EXPECT_THAT(nextRequest().dump(), Not(HasSubstr("signature")));
}

TEST_F(Chat, ReturnsThoughtsUnderEitherName) {
  for (const std::string key : {"reasoning", "reasoning_content"}) {
    messages.resize(1);
    appendStep(askStream({chunk("{\"" + key + R"(":"Let me "})"), chunk("{\"" + key + R"(":"see"})"),
                          chunk(R"({"content":"Looking"})"), wholeCall, finishChunk()}));
    EXPECT_EQ(timeline, "()Looking");
    const Json message = nextRequest()["messages"].at(2);
    EXPECT_EQ(message[key].string(), "Let me see");
    EXPECT_EQ(message["content"].string(), "Looking");
  }
}

TEST_F(Chat, ReturnsOpenRoutersDetailsJoinedSignedAndOnce) {
  const auto detail = [](const std::string& members) {
    return chunk(R"({"reasoning_details":[{)" + members + "}]}");
  };
  const std::string claude = R"("type":"reasoning.text","format":"anthropic-claude-v1",)";
  const std::string encrypted = detail(R"("type":"reasoning.encrypted","id":"rs_1","data":"x")");
  appendStep(
      askStream({detail(claude + R"("index":0,"text":"a")"), detail(claude + R"("index":0,"text":"b")"),
                 detail(claude + R"("index":0,"signature":"s")"), encrypted, wholeCall, finishChunk()}));
  appendStep(
      askStream({detail(claude + R"("index":0,"text":"unsigned")"), encrypted, wholeCall, finishChunk()}));

  const Json request = nextRequest();
  EXPECT_EQ(request.pointer("/messages/2/reasoning_details"),
            Json::literal("[{" + claude + R"("index":0,"text":"ab","signature":"s"},
                          {"type":"reasoning.encrypted","id":"rs_1","data":"x"}])"));
  EXPECT_FALSE(request.pointer("/messages/4/reasoning_details").exists());
}

TEST_F(Chat, MapsToolNamesBothWaysAndFlattensSchemas) {
  const std::string longName(100, 'x');
  tools = {{"files.read", "", R"({"anyOf":[{"properties":{"path":{"type":"string"}}}]})"},
           {"files/read", "", "{}"},
           {longName, "", "{}"},
           {"2fa", "", "{}"},
           {"readResult", "", "{}"}};
  const Json offered = nextRequest()["tools"];
  EXPECT_EQ(offered.pointer("/0/function/parameters").dump(),
            R"({"type":"object","properties":{"path":{"type":"string"}}})");
  for (std::size_t index = 0; index < tools.size(); ++index) {
    const std::string_view name = offered.at(index)["function"]["name"].string();
    EXPECT_TRUE(isPlainName(name) && name.size() <= 64 && !isDigit(name.front()) && name != "readResult")
        << name;
    EXPECT_EQ(ask({calling(name, "{}")}).reply->calls.front().name, tools[index].name);
  }
}

TEST_F(Chat, AddsAndRemovesTheMembersThatTheSettingsName) {
  settings.request = Json::literal(R"({"temperature":0,"stream_options":null})");
  const Json request = nextRequest();
  EXPECT_TRUE(request["temperature"].isNumber());
  EXPECT_FALSE(request["stream_options"].exists());
  EXPECT_EQ(request["max_tokens"].integer(), 4096);
}

TEST_F(Chat, LeavesOutOfSchemasWhatOpenAiRefuses) {
  tools = {{"invite", "", R"json({"$ref": "#/$defs/Invite", "$defs": {"Invite": {"properties": {
    "email": {"pattern": "^(?!\\.).+@"}, "pattern": {"pattern": "^a"}, "propertyNames": {"propertyNames": {}}}}}})json"}};
  const Json parameters = nextRequest().pointer("/tools/0/function/parameters");
  EXPECT_FALSE(parameters["$ref"].exists());
  EXPECT_EQ(parameters["properties"].dump(), R"({"email":{},"pattern":{"pattern":"^a"},"propertyNames":{}})");
}

TEST(SilentTruncation, IsNoticedFromTheReportedTokens) {
  EXPECT_TRUE(looksTruncated(60'000, 4096));
  EXPECT_FALSE(looksTruncated(18'000, 4096));
}

}  // namespace
}  // namespace mcpstack::models
