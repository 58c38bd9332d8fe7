#include "shared/session/session.h"

#include <gmock/gmock.h>

#include "shared/session/edit_form.h"
#include "shared/session/table_csv.h"
#include "shared/session/wording.h"

namespace mcpstack::session {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string say(Session& session, const std::string& text) {
  session.send(R"({"type":"start","agentId":"agent","freshThreadId":"thread","idSeed":"s"})", 0);
  return session.send(Json::object({{"type", "say"}, {"text", text}}).dump(), 0);
}

constexpr std::string_view answerStart =
    "data: {\"type\":\"RUN_STARTED\"}\n\ndata: {\"type\":\"TEXT_MESSAGE_START\",\"messageId\":\"m\"}\n\n";

std::string delta(const std::string& text) {
  return R"(data: {"type":"TEXT_MESSAGE_CONTENT","messageId":"m","delta":")" + text + "\"}\n\n";
}

TEST(Session, TextSurvivesASplitAtEveryByte) {
  const std::string stream = std::string(answerStart) + delta("Grüße, ") + delta(R"(世界 \ud83d\ude00)");
  for (std::size_t cut = 0; cut <= stream.size(); ++cut) {
    Session session;
    say(session, "hi");
    std::string text;
    for (const std::string& piece : {stream.substr(0, cut), stream.substr(cut)}) {
      const Json commands = Json::parse(session.receive(1, piece, 0)).value();
      for (const JsonView command : commands.items()) {
        text += command["text"].string();
      }
    }
    ASSERT_EQ(text, "Grüße, 世界 😀") << cut;
  }
}

TEST(Session, ADeltaCostsOnePatchHoweverLongTheAnswer) {
  Session session;
  say(session, "hi");
  session.receive(1, answerStart, 0);
  for (int count = 0; count < 1000; ++count) {
    ASSERT_EQ(session.receive(1, delta("word"), 0), R"([{"type":"append","id":"m","text":"word"}])");
  }
  EXPECT_EQ(session.receive(7, delta("of another stream"), 0), "[]");
}

TEST(Session, AnOverlongMessageGoesBackToTheDraft) {
  Session fits;
  EXPECT_THAT(say(fits, std::string(Outbox::maxCharacters - 1, 'x') + "é"), HasSubstr(R"("type":"open")"));

  Session overlong;
  const std::string commands = say(overlong, std::string(Outbox::maxCharacters + 1, 'x'));
  EXPECT_THAT(commands, HasSubstr(R"({"type":"draft","text":"xxx)"));
  EXPECT_THAT(commands, HasSubstr("32,000 characters"));
  EXPECT_THAT(commands, Not(HasSubstr(R"("type":"open")")));
}

TEST(EditForm, TurnsTypedTextIntoTheSchemasTypes) {
  const Json schema = Json::literal(R"({"type":"object","required":["count"],"properties":{
    "count":{"type":"integer"},"code":{"type":"string"},"on":{"type":"boolean"},"note":{"type":"string","minLength":1},
    "names":{"type":"array","items":{"type":"string"}},"extra":{"type":"object"},"kept":{"type":"string"}}})");
  const Json proposed = Json::literal(R"({"count":1,"note":"gone","kept":""})");
  const auto apply = [&](std::string_view typed) {
    return applyFields(schema, proposed, Json::literal(typed));
  };

  EXPECT_EQ(
      apply(
          R"({"count":" 12 ","code":"007","on":"false","note":"","names":"a\r\n\n b ","extra":"{\"k\":1}"})"),
      Json::literal(R"({"count":12,"code":"007","on":false,"names":["a","b"],"extra":{"k":1},"kept":""})"));
  EXPECT_EQ(apply(R"({"code":""})"), Json::literal(R"({"count":1,"note":"gone","kept":"","code":""})"));
  EXPECT_EQ(apply(R"({"count":"a dozen"})").error().message, "Count must be an integer.");
  EXPECT_EQ(apply(R"({"count":""})").error().message, "Count is required.");
  EXPECT_EQ(apply(R"({"extra":"{"})").error().message, "Extra must be an object.");
}

TEST(EditForm, FollowsReferencesWithinTheSchema) {
  const Json schema = Json::literal(R"({"$ref":"#/$defs/Task","$defs":{
    "Task":{"required":["state"],"properties":{"state":{"$ref":"#/$defs/State"},"note":{"$ref":"#/$defs/Note"},
                                               "parent":{"$ref":"#"},"loop":{"$ref":"#/$defs/Loop"}}},
    "State":{"enum":["open","done"]},"Note":{"type":"string","minLength":1},"Loop":{"$ref":"#/$defs/Loop"}}})");
  const Json proposed = Json::literal(R"({"state":"open","note":"Soon"})");
  const Json fields = describeFields(schema, proposed);
  std::vector<std::string_view> kinds;
  for (const JsonView field : fields.items()) {
    kinds.push_back(field["kind"].string());
  }
  EXPECT_THAT(kinds, testing::ElementsAre("choice", "text", "json", "json"));
  EXPECT_EQ(fields.at(0)["choices"], Json::array({"open", "done"}));
  EXPECT_TRUE(fields.at(0)["required"].boolean());

  EXPECT_EQ(applyFields(schema, proposed, Json::literal(R"({"state":"done","note":""})")),
            Json::literal(R"({"state":"done"})"));
  EXPECT_EQ(applyFields(schema, proposed, Json::literal(R"({"parent":"{}"})")).error().message,
            R"("parent.state" is required.)");
}

TEST(TableCsv, ADurationsHeadingNamesItsUnit) {
  const Json table = Json::literal(R"({"rows": [["list", 7]],
    "columns": [{"key": "tool", "label": "Tool"}, {"key": "ms", "label": "Took", "format": "duration"}]})");
  EXPECT_EQ(tableCsv(table), "\"Tool\",\"Took (ms)\"\r\n\"list\",7\r\n");
}

TEST(Wording, ALimitIsOnlyAWarning) {
  EXPECT_EQ(describeError({Code::quota_exceeded, ""}).tone, FailureTone::warning);
  EXPECT_EQ(describeError({Code::upstream_failed, ""}).tone, FailureTone::critical);
}

TEST(Wording, LabelsReadAsWords) {
  EXPECT_EQ(labelFor("openApiUrl"), "OpenAPI URL");
  EXPECT_EQ(labelFor("ListMcpServers"), "List MCP servers");
  EXPECT_EQ(labelFor("draft_internal_note"), "Draft internal note");
  EXPECT_EQ(labelFor("ticketID"), "Ticket ID");
  EXPECT_EQ(labelFor(""), "");
}

}  // namespace
}  // namespace mcpstack::session
