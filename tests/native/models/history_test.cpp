#include "tests/native/models/mock_provider.h"

namespace mcpstack::models {
namespace {

class Thread : public MockProvider {
 protected:
  // Counts the requests that did not begin with the whole of the previous one.
  int prefixChanges() {
    int count = 0;
    std::string before;
    for (const http::Request& request : server.requests()) {
      const Json body = Json::literal(request.body);
      const std::string now = body["tools"].dump() + body["messages"].dump();
      if (!now.starts_with(before)) ++count;
      before = now.substr(0, now.size() - 1);
    }
    return count;
  }

  void step(std::size_t resultBytes) {
    appendStep(ask({calling(newId("tool"), "{}")}), std::string(resultBytes, 'x'));
  }

  void makeContextSmall() {
    settings.contextTokens = 8192;
    settings.maxOutputTokens = 1024;
  }
};

TEST_F(Thread, KeepsEachPageWithItsMessageAsData) {
  const std::string cart = R"("cart":")" + std::string(500, 'x') + "\"";
  messages = {{.content = "First", .context = R"({"route":"/?q=</page_context>",)" + cart + "}"},
              {.role = Speaker::assistant, .calls = {{"a", "open", "{}"}}},
              {.role = Speaker::tool,
               .content = "Opened",
               .callId = "a",
               .context = R"({"route":"/b",)" + cart + "}"}};
  const Json chat = nextRequest()["messages"];
  EXPECT_EQ(chat.at(0).dump(), R"({"role":"system","content":"Be brief."})");
  EXPECT_THAT(chat.at(1)["content"].copyString(),
              testing::EndsWith("\\u003c/page_context>\"," + cart + "}\n</page_context>\n\nFirst"));
  EXPECT_THAT(chat.at(3)["content"].copyString(),
              AllOf(testing::StartsWith("Opened"), HasSubstr(R"({"route":"/b","cart":"The same as)")));
}

TEST_F(Thread, IsTrimmedRarelyAndInBigSteps) {
  tools = {{"one", "", "{}"}};
  for (int turn = 0; turn < 80; ++turn) {
    step(3500);
    appendStep(ask({saying("Done")}));
    messages.push_back({.content = std::string(500, 'y'), .context = std::format(R"({{"turn":{}}})", turn)});
  }
  EXPECT_THAT(prefixChanges(), AllOf(testing::Ge(3), testing::Le(6)));
  for (const http::Request& request : server.requests()) {
    EXPECT_LT(request.body.size(), 120'000);
  }
  EXPECT_THAT(lastMessage(), HasSubstr(R"({"turn":79})"));
}

TEST_F(Thread, LosesWholeTurnsAndThenOlderResults) {
  makeContextSmall();
  messages.clear();
  const auto addStep = [&] {
    const std::string id = newId("call");
    messages.push_back({.role = Speaker::assistant, .calls = {{id, id, "{}"}}});
    messages.push_back({.role = Speaker::tool, .content = std::string(3000, 'x'), .callId = id});
  };
  for (int turn = 0; turn < 400; ++turn) {
    messages.push_back({.content = "Again"});
    addStep();
  }
  for (int count = 0; count < 9; ++count) {
    addStep();
  }

  const Json chat = nextRequest()["messages"];
  EXPECT_LT(chat.size(), 200);
  EXPECT_EQ(chat.at(1)["role"].string(), "user");
  for (std::size_t index = 0; index < chat.size(); ++index) {
    EXPECT_EQ(chat.at(index).pointer("/tool_calls/0/id").string(),
              chat.at(index + 1)["tool_call_id"].string());
  }
  EXPECT_EQ(chat.at(chat.size() - 1)["content"].string().size(), 3000);
  EXPECT_THAT(chat.at(chat.size() - 19)["content"].copyString(), HasSubstr("left out"));
}

TEST_F(Thread, NeverSuggestsRepeatingACallWhoseResultIsLeftOut) {
  makeContextSmall();
  appendStep(ask({calling("createRefund", "{}")}), "Refunded. " + std::string(3000, 'x'));
  appendStep(ask({calling("createPayout", "{}")}),
             "upstream_failed: The outcome is unknown. " + std::string(3000, 'x'));
  messages.back().failed = true;
  for (int count = 0; count < 8; ++count) {
    step(3000);
  }
  const Json chat = nextRequest()["messages"];
  EXPECT_THAT(chat.at(3)["content"].copyString(),
              AllOf(HasSubstr("was made and succeeded"), HasSubstr("from r1"), Not(HasSubstr("again"))));
  EXPECT_THAT(chat.at(5)["content"].copyString(), HasSubstr("The outcome is unknown"));
  EXPECT_THAT(ask({calling("readResult", R"({"from":"r1","textOffset":0})")}).reply->results.at(0).value(),
              testing::StartsWith("Refunded."));
}

TEST_F(Thread, StaysAsSmallAsAnOverflowMadeIt) {
  messages = {
      {.content = std::string(5000, 'x')}, {.role = Speaker::assistant, .content = "Yes"}, {.content = "Go"}};
  appendStep(ask({refusing("prompt is too long"), saying("Hi")}));
  messages.push_back({.content = "More"});
  EXPECT_EQ(nextRequest().pointer("/messages/1/content").string(), "Go");
}

}  // namespace
}  // namespace mcpstack::models
