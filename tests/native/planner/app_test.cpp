// Plays the conversations of apps/*.txt against the tools, context and results of the matching .json file.
#include <gmock/gmock.h>

#include <deque>
#include <format>
#include <fstream>
#include <sstream>

#include "native/planner/app/app_planner.h"
#include "native/planner/app/tool_info.h"
#include "shared/core/text.h"
#include "shared/dashboard/renderers.h"

namespace mcpstack::planner {
namespace {

using testing::HasSubstr;

std::string readAppFile(const std::string& name) {
  std::ostringstream text;
  text << std::ifstream(TESTS_DIR "/native/planner/apps/" + name).rdbuf();
  return text.str();
}

// Plays the agent loop and the page around the planner. Every write is approved.
class HostApp {
 public:
  explicit HostApp(const std::string& name) : app_(Json::parse(readAppFile(name + ".json")).value()) {
    context = app_["appContext"];
    for (const auto [toolName, tool] : app_["tools"].members()) {
      const std::string_view kind = tool["kind"].string();
      const Json schema = Json::object(
          {{"type", "object"},
           {"properties", tool["properties"].exists() ? Json(tool["properties"]) : Json::object()},
           {"required", tool["required"].exists() ? Json(tool["required"]) : Json::array()}});
      tools.push_back({.name = std::string(toolName),
                       .description = tool["description"].copyString(),
                       .inputSchema = schema.dump(),
                       .readOnly = kind == "read",
                       .destructive = tool["destructive"].boolean(),
                       .inBrowser = kind == "browser"});
    }
  }

  void offerRenderers() {
    for (const std::string_view name :
         {dashboard::listRenderer, dashboard::insightRenderer, dashboard::chartRenderer}) {
      tools.push_back({.name = std::string(name), .inBrowser = true});
    }
  }

  void say(std::string_view words) {
    messages_.push_back({.content = std::string(words)});
    calls.clear();
    cards.clear();
    for (int step = 0; step < 8; ++step) {
      if (!takeStep()) return;
    }
    ADD_FAILURE() << "The turn did not end: " << words;
  }

  Json context;
  std::vector<Tool> tools;
  // The next call that is not a card fails with this text.
  std::string failure;

  // The text, the calls and the cards are those of the latest turn.
  std::string text;
  std::vector<std::string> calls;
  std::vector<Json> cards;

 private:
  bool takeStep() {
    models::Prompt prompt{
        .tools = tools, .context = Json::object({{"appContext", context}, {"now", "2030-05-20T12:00:00Z"}})};
    for (const Message& message : messages_) {
      prompt.messages.push_back(&message);
    }
    text.clear();
    const models::Reply reply = app::reply(prompt, [&](std::string_view delta) { text += delta; });
    messages_.push_back({.role = Speaker::assistant, .content = text, .calls = reply.calls});
    for (const ToolCall& call : reply.calls) {
      messages_.push_back(resultOf(call));
    }
    return !reply.calls.empty();
  }

  Message resultOf(const ToolCall& call) {
    const Json arguments = Json::literal(call.arguments);
    if (app::isRenderer(call.name)) {
      const Result<> checked = dashboard::checkClientCall(call.name, arguments);
      EXPECT_TRUE(checked) << checked.error().message;
      cards.push_back(arguments);
      return {.role = Speaker::tool, .content = R"({"ok":true})"};
    }
    // Members are listed in the schema's order, so that the expected calls do not depend on how they were
    // found.
    std::string line = call.name;
    for (const auto [name, schema] : app_["tools"][call.name]["properties"].members()) {
      if (arguments[name].exists()) line += " " + std::string(name) + "=" + arguments[name].dump();
    }
    calls.push_back(line);
    if (!failure.empty())
      return {.role = Speaker::tool, .content = std::exchange(failure, ""), .failed = true};
    const JsonView result = app_["tools"][call.name]["result"];
    return {.role = Speaker::tool, .content = result.exists() ? result.dump() : "{}"};
  }

  Json app_;
  std::deque<Message> messages_;
};

class AppConversations : public testing::TestWithParam<std::string> {};

// A line is "message | next message => the last turn's calls, or - ~ part of the answer".
TEST_P(AppConversations, GoAsWritten) {
  const std::string cases = replaceAll(readAppFile(GetParam() + ".txt"), " => ", "\t");
  ASSERT_THAT(cases, HasSubstr("\t"));
  for (const std::string_view line : split(cases, '\n')) {
    if (line.empty() || line.starts_with('#')) continue;
    const std::vector<std::string_view> sides = split(line, '\t');
    const std::vector<std::string_view> expected = split(sides.at(1), '~');
    HostApp host(GetParam());
    for (const std::string_view message : split(sides[0], '|')) {
      host.say(trim(message));
    }
    const std::string made = host.calls.empty() ? "-" : join(host.calls, "; ");
    const bool passes =
        made == trim(expected[0]) && (expected.size() == 1 || host.text.contains(trim(expected[1])));
    EXPECT_TRUE(passes) << line << "\n  got " << made << " ~ " << host.text;
  }
}

INSTANTIATE_TEST_SUITE_P(Apps, AppConversations,
                         testing::Values("helpdesk", "tasks", "travel", "music", "shop"),
                         [](const auto& each) { return each.param; });

TEST(AppPlanner, ShowsResultsWithTheRenderersOffered) {
  HostApp host("travel");
  host.offerRenderers();
  host.say("List my bookings");
  ASSERT_EQ(host.cards.size(), 1U);
  EXPECT_EQ(host.cards[0]["rows"].at(1)["hotel"].string(), "Alpine Lodge");
  EXPECT_EQ(host.text, "I found 2 results.");

  host.say("Chart my bookings by price");
  EXPECT_EQ(host.cards.at(0)["series"].dump(), R"([{"name":"Price","values":[420,185.5]}])");

  host.say("Show booking 7001");
  EXPECT_EQ(host.cards.at(0)["title"].string(), "Booking 7001");
}

TEST(AppPlanner, StopsAtAFailureAndSaysWhy) {
  HostApp host("helpdesk");
  host.failure = "declined: The user declined.";
  host.say("Close T-101 and then delete it");
  EXPECT_EQ(host.calls.size(), 1U);
  EXPECT_EQ(host.text, "You declined, so nothing was changed.\n\nI left the rest undone.");

  host.failure = "upstream_failed: The API answered 404.";
  host.say("Look up T-999");
  EXPECT_EQ(host.text, "I could not get the ticket (T-999). The API answered 404.");
}

TEST(AppPlanner, ConsentDoesNotCarryOverToAnotherPage) {
  HostApp host("helpdesk");
  host.say("Should I delete this ticket?");
  EXPECT_THAT(host.text, HasSubstr("Do you want me to delete the ticket (T-100)?"));
  host.context.set("ticketId", "T-102");
  host.say("yes");
  EXPECT_THAT(host.calls, testing::IsEmpty());
}

TEST(AppPlanner, FollowsTheUserToAnotherPage) {
  for (const char* before : {"Add a note saying one", "Open T-101"}) {
    HostApp host("helpdesk");
    host.say(before);
    host.context.set("ticketId", "T-102");
    host.say("Close it");
    EXPECT_THAT(host.calls, testing::ElementsAre(R"(desk__updateTicket ticketId="T-102" status="solved")"));
  }
}

TEST(AppPlanner, SavesTheDraftAsTheUserLeftIt) {
  HostApp host("helpdesk");
  host.say("Draft a note saying first try");
  host.context.set("noteDraft", "Second try");
  host.say("Save it");
  EXPECT_THAT(host.calls, testing::ElementsAre(R"(desk__addTicketNote ticketId="T-100" body="Second try")"));
}

TEST(AppPlanner, SavesADraftAsOneArgument) {
  HostApp host("travel");
  host.tools.push_back(
      {.name = "post_review",
       .inputSchema = R"({"required": ["title", "body"], "properties": {"title": {}, "body": {}}})"});
  host.context.set("reviewDraft", "Quiet rooms");
  host.say("Post the review");
  EXPECT_EQ(host.text, "What should I use for “title”?");
}

// Writes `count` optional string properties, each followed by a comma.
std::string spareProperties(int count) {
  std::string properties;
  for (int number = 0; number < count; ++number) {
    properties += std::format(R"("spare{}": {{"type": "string"}},)", number);
  }
  return properties;
}

TEST(AppPlanner, FindsAToolAmongThousands) {
  HostApp host("travel");
  constexpr int otherCount = 3000;
  std::vector<Tool> others;
  others.reserve(otherCount);
  for (int number = 0; number < otherCount; ++number) {
    others.push_back(
        {.name = std::format("erp__{}Ledger{}Entry", number % 2 == 0 ? "cancel" : "list", number),
         .inputSchema = R"({"properties": {)" + spareProperties(10) + R"("note": {}}})",
         .readOnly = number % 2 == 1});
  }
  host.tools.insert(host.tools.begin(), others.begin(), others.end());
  host.say("Cancel the Alpine Lodge booking");
  EXPECT_THAT(host.calls, testing::ElementsAre("trips__listBookings", "trips__cancelBooking id=7002"));
}

TEST(AppPlanner, ReadsARequiredParameterAfterManyOptionalOnes) {
  HostApp host("travel");
  std::ranges::find(host.tools, "trips__getBooking", &Tool::name)->inputSchema =
      R"({"required": ["id"], "properties": {)" + spareProperties(100) + R"("id": {"type": "integer"}}})";
  host.say("Show booking 7001");
  EXPECT_THAT(host.calls, testing::ElementsAre("trips__getBooking id=7001"));
}

TEST(AppPlanner, DoesNothingForAMessageThatItCannotReadToTheEnd) {
  HostApp host("travel");
  host.say("Cancel booking 7001. " + join(std::vector<std::string>(1000, "It rains."), " ") +
           " Wait, don't.");
  EXPECT_THAT(host.calls, testing::IsEmpty());
  EXPECT_THAT(host.text, HasSubstr("more than I can take in"));
}

TEST(AppPlanner, KeepsMarkupInResultsAsText) {
  HostApp host("music");
  host.say("Search for tracks by Nightjar");
  EXPECT_THAT(host.text, HasSubstr(R"(\[Live\](x))"));
}

TEST(AppPlanner, AnswersAnyScrapOfInput) {
  for (const std::string_view scrap :
       {"", "?", ":", "saying", "draft saying", "on", "T-1:", "\"", "add a note that", "at 99:99",
        "rename to", "please", "- -5", "set to to to", "é", "book 31 February"}) {
    for (const char* name : {"helpdesk", "travel", "tasks"}) {
      HostApp host(name);
      host.say(scrap);
      EXPECT_FALSE(host.text.empty()) << scrap;
    }
  }
}

}  // namespace
}  // namespace mcpstack::planner
