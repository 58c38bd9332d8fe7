#include "tests/native/models/mock_provider.h"

namespace mcpstack::models {
namespace {

class Files : public MockProvider {
 protected:
  void addResultWithPicture() {
    messages.push_back(
        {.role = Speaker::assistant, .calls = {{"a", "getPhoto", "{}"}, {"b", "getName", "{}"}}});
    messages.push_back({.role = Speaker::tool, .content = "Photo", .callId = "a", .attachments = {picture}});
    messages.push_back({.role = Speaker::tool, .content = "Name", .callId = "b"});
  }

  const http::Response textOnly = refusing("This model does not support image input.");
};

TEST_F(Files, KeepTheirPlaceAmongTheWords) {
  messages = {{.content = "BeforeAfter", .attachments = {picture, {"text/csv", "YSxi", "sheet.csv"}}}};
  messages[0].attachments[0].offset = 6;
  const Json parts = nextRequest().pointer("/messages/1/content");
  EXPECT_EQ(parts.at(0)["text"].string(), "Before");
  EXPECT_EQ(parts.pointer("/1/image_url/url").string(), "data:image/png;base64,cGl4ZWxz");
  EXPECT_THAT(parts.at(2)["text"].copyString(),
              AllOf(testing::StartsWith("After"), HasSubstr(R"({"name":"sheet.csv","text":"a,b"})")));
}

TEST_F(Files, OfAResultReachEveryProtocol) {
  addResultWithPicture();
  EXPECT_EQ(nextRequest().pointer("/messages/4/tool_call_id").string(), "b");
  EXPECT_EQ(sent().pointer("/messages/5/content/1/type").string(), "image_url");
  use("openai-responses:small");
  EXPECT_EQ(nextRequest().pointer("/input/3/output/1/type").string(), "input_image");
  use("anthropic:small");
  EXPECT_EQ(nextRequest().pointer("/messages/2/content/0/content/1/source/data").string(), picture.data);
}

TEST_F(Files, ThatNoRequestCanCarryAreRefusedAndTheThreadGoesOn) {
  messages[0].attachments = {{"video/mp4", "AAAA", "clip.mp4"}};
  for (const std::string& model : {settings.name(), std::string(plannerName)}) {
    EXPECT_EQ(
        askModel(model, {saying("Hi")}).reply.error().text(),
        "invalid_argument: This assistant cannot read the file \"clip.mp4\" (video/mp4). Send your message "
        "again without it.");
  }
  EXPECT_THAT(server.requests(), testing::IsEmpty());
  messages.push_back({.content = "Without it"});
  EXPECT_THAT(nextRequest().pointer("/messages/1/content").copyString(), HasSubstr("You cannot be shown"));
}

TEST_F(Files, ThatTheProviderRefusesAreReportedToTheirSenderAndThenLeftOut) {
  messages[0].attachments = {picture};
  EXPECT_THAT(ask({textOnly}).reply.error().message,
              AllOf(HasSubstr("cannot read a file of type image/png"), HasSubstr("does not support")));
  spender.isVisitor = true;
  EXPECT_THAT(ask({textOnly}).reply.error().message, testing::EndsWith("again without it."));

  messages.push_back({.content = "Without it"});
  appendStep(ask({textOnly, saying("Hi")}));
  messages.push_back({.content = "More"});
  EXPECT_THAT(nextRequest().dump(), AllOf(HasSubstr("You cannot be shown"), Not(HasSubstr("image_url"))));
}

TEST_F(Files, OfAResultBecomeANoteForAModelThatTakesOnlyText) {
  addResultWithPicture();
  EXPECT_TRUE(ask({textOnly, saying("I cannot see it")}).reply);
  EXPECT_THAT(sent().pointer("/messages/3/content").copyString(), HasSubstr("You cannot be shown"));
}

TEST_F(Files, AreReservedForByTheirTokensAndNotTheirBytes) {
  settings.price = Price{.input = 5, .output = 25};
  agent.monthlyBudgetMicros = 1'000'000;
  save();
  messages[0].attachments = {{"image/png", std::string(900'000, 'A')}};
  EXPECT_TRUE(ask({saying("Hi")}).reply);
}

Content readOutput(std::string_view blocks, std::string_view structured = "null") {
  return ToolOutput{Json::literal(structured), Json::literal(blocks)}.forModel();
}

TEST(ToolOutputs, ReachTheModelWhole) {
  const Content read = readOutput(R"([
    {"type":"text","text":"Downloaded"},
    {"type":"resource","resource":{"uri":"repo://a.md","text":"# A"}},
    {"type":"resource","resource":{"uri":"repo://b.csv","mimeType":"text/csv","blob":"YSxi"}},
    {"type":"resource","resource":{"uri":"repo://c.zip","mimeType":"application/zip","blob":"AAAA"}},
    {"type":"resource_link","uri":"repo://d.md"},
    {"type":"image","mimeType":"image/png","data":"AAAA"}])");
  EXPECT_THAT(read.text,
              AllOf(HasSubstr("Downloaded\nResource repo://a.md\n# A"), HasSubstr("b.csv\na,b"),
                    HasSubstr("application/zip, which no model can read"), HasSubstr("repo://d.md")));
  ASSERT_EQ(read.attachments.size(), 1);
  EXPECT_EQ(read.attachments[0].data, "AAAA");
}

TEST(ToolOutputs, KeepTextBesideTheirStructureUnlessItIsARepeat) {
  EXPECT_EQ(readOutput(R"([{"text":"Only page 1"},{"text":"{ \"n\": 1 }"}])", R"({"n":1})").text,
            R"({"n":1,"resultText":"Only page 1"})");
  EXPECT_EQ(readOutput(R"([{"text":"Sunny"}])", R"({"result":"Sunny"})").text, R"({"result":"Sunny"})");
}

}  // namespace
}  // namespace mcpstack::models
