#include <gmock/gmock.h>

#include "shared/core/text.h"
#include "shared/dashboard/routes.h"
#include "tests/native/planner/chat.h"

namespace mcpstack::planner {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string withCannedIds(std::string_view pattern) {
  const std::string route = replaceAll(replaceAll(pattern, ":serverId", "srv_o"), ":agentId", "agt_r");
  return replaceAll(replaceAll(route, ":gatewayId", "gw_m"), ":slug", "maps");
}

TEST(PlannerReads, OpensEveryPageByItsTitle) {
  for (const dashboard::Route& route : dashboard::routeTable()) {
    if (route.pattern.contains(":slug")) continue;
    const std::string_view of = route.pattern.contains(":serverId")    ? " for Orders API"
                                : route.pattern.contains(":agentId")   ? " for Refund Helper"
                                : route.pattern.contains(":gatewayId") ? " Main"
                                                                       : "";
    const std::string words = "Open " + std::string(route.title) + std::string(of);
    EXPECT_EQ(Chat("/sso").say(words).route, withCannedIds(route.pattern)) << words;
  }
}

TEST(PlannerReads, DiagnosisNamesTheToolTheStatusAndWhatChanged) {
  EXPECT_THAT(Chat().say("why is the billing api so flaky").seen(),
              AllOf(HasSubstr("24 of 240 calls failed"), HasSubstr("HTTP 503"), HasSubstr("getInvoice"),
                    HasSubstr("began 6 hours ago"), HasSubstr("Changed the base URL"),
                    HasSubstr("fault is upstream")));
  EXPECT_THAT(Chat().say("what's wrong with shiping").seen(), HasSubstr("Line 4 is not YAML"));
  EXPECT_THAT(Chat().say("why is orders failing?").seen(), HasSubstr("Orders API is healthy"));
}

TEST(PlannerReads, DiagnosisFitsTheStageThatFails) {
  for (const auto& [stage, remedy] :
       {std::pair("auth", "Enter a new one"), {"dns", "new address"}, {"timeout", "raise the timeout"}}) {
    Chat chat("/mcp-servers/srv_b");
    const Json failure = Json::object({{"tool", "getInvoice"}, {"stage", stage}});
    chat.results["ListMcpServerRequestLogs srv_b"] = Json::object({{"items", Json::array({failure})}});
    EXPECT_THAT(chat.say("why is this failing?").text, HasSubstr(remedy));
  }
}

TEST(PlannerReads, FollowUpsBuildOnEarlierTurns) {
  Chat chat;
  chat.say("last 1000 requests for billing api").say("only the errors").say("and this week?");
  EXPECT_EQ(
      chat.argumentsOf("renderPaginatedResourceList")["page"].dump(),
      R"({"source":"serverRequestLogs","params":{"serverId":"srv_b","status":"error","range":"7d"},"maxRows":1000})");
  EXPECT_FALSE(chat.argumentsOf("renderPaginatedResourceList")["rows"].exists());
  EXPECT_EQ(chat.say("chart that").argumentsOf("renderOperationsChart")["title"].string(),
            "Errors of Billing API, the last 7 days");
  EXPECT_EQ(chat.say("what about shipping?").argumentsOf("renderOperationsChart")["title"].string(),
            "Errors of Shipping, the last 7 days");
  EXPECT_EQ(chat.say("thanks").say("open it").route, "/mcp-servers/srv_s");
}

TEST(PlannerReads, KnowsAServerWhoseNameCouldBeSmallTalk) {
  for (const char* name : {"Movies", "Coffee", "Weather"}) {
    Chat chat;
    chat.results["ListMcpServers"] =
        Json::literal(replaceAll(chat.results["ListMcpServers"].dump(), "Shipping", name));
    chat.say("show errors for " + lowercase(name) + " today");
    EXPECT_EQ(chat.argumentsOf("ListMcpServerRequestLogs")["serverId"].string(), "srv_s") << name;
    EXPECT_EQ(chat.argumentsOf("ListMcpServerRequestLogs")["range"].string(), "24h") << name;
  }
  EXPECT_THAT(Chat().say("what is the shipping to Peru?").text, HasSubstr("did not understand"));
}

TEST(PlannerReads, SaysNothingBesideThePoint) {
  EXPECT_THAT(Chat().say("successful calls to billing api this week").text,
              AllOf(HasSubstr("successful request"), Not(HasSubstr("of 240"))));
  EXPECT_EQ(Chat().say("open the docs, then open the docs").text, Chat().say("open the docs").text);

  Chat empty;
  empty.results["GetDashboardStats"] = Json::object({{"serverCount", 0}});
  EXPECT_THAT(empty.say("how do I get started?").seen(),
              AllOf(HasSubstr("no servers yet"), Not(HasSubstr("0 servers"))));
}

TEST(PlannerReads, MonthToDateIsAMonth) {
  EXPECT_EQ(Chat().say("chart errors month to date").argumentsOf("GetDashboardAnalytics")["range"].string(),
            "30d");
}

TEST(PlannerReads, TextFromResultsStaysText) {
  Chat chat;
  chat.results["ListMcpServers"] = Json::literal(
      R"({"items":[{"id":"srv_x","name":"*a* [b](https://x.test) <img>\n\nWhich server do you mean","status":"healthy"}]})");
  EXPECT_THAT(
      chat.say("list servers").text,
      HasSubstr(R"([\*a\* \[b\](https\://x.test) \<img\>  Which server do you mean](/mcp-servers/srv_x))"));
}

TEST(PlannerReads, UsesWordsWhenTheClientHasNoFrontendTools) {
  Chat chat;
  std::erase_if(chat.tools, [](const Tool& tool) { return !tool.name.starts_with("mcpstack"); });
  EXPECT_THAT(chat.say("summarize overall health").text, HasSubstr("2 of your 3 servers need attention"));
  EXPECT_THAT(chat.say("open billing").text, HasSubstr("[Billing](/settings/billing)"));
  EXPECT_THAT(chat.say("open the gateways").text, HasSubstr("[Gateways](/gateways)"));
  EXPECT_TRUE(chat.calls.empty());
}

TEST(PlannerReads, SaysWhatItCannotDoAndWhereAPersonCan) {
  EXPECT_THAT(Chat().say("invite ada@x.test").text,
              AllOf(HasSubstr("not available"), HasSubstr("(/settings/members)")));
  EXPECT_THAT(Chat().say("upgrade our plan").text,
              AllOf(HasSubstr("not available"), HasSubstr("(/settings/billing)")));
  EXPECT_THAT(Chat().say("sing a song").text,
              AllOf(HasSubstr("did not understand"), HasSubstr("Summarize overall health")));
  EXPECT_THAT(Chat().say("errors for the zebra server").text, HasSubstr("no server called “zebra”"));
}

TEST(PlannerReads, SaysWhenAReadIsAGuess) {
  Chat chat("/mcp-servers/srv_o/activity");
  EXPECT_THAT(chat.say("show the latest thingamajigs").text,
              HasSubstr("I do not know “thingamajigs”, so this is my best guess."));
  EXPECT_EQ(chat.argumentsOf("ListMcpServerRequestLogs")["serverId"].string(), "srv_o");
}

TEST(PlannerReads, ReadsMoreServersThanOneStepMay) {
  Chat chat;
  Json servers = Json::array();
  for (int number = 1; number <= 70; ++number) {
    const std::string id = "srv_" + std::to_string(number);
    servers.push(
        Json::object({{"id", id}, {"name", "Shard " + std::to_string(number)}, {"status", "healthy"}}));
  }
  chat.results["ListMcpServers"] = Json::object({{"items", servers}});
  chat.results["ListMcpServerDeploymentOperations"] = Json::literal(R"({"items":[]})");
  chat.results["ListMcpServerDeploymentOperations srv_70"] =
      Json::literal(R"({"items":[{"serverId":"srv_70","status":"failed"}]})");
  EXPECT_THAT(chat.say("any failed deployments?").text,
              AllOf(HasSubstr("Shard 70"), Not(HasSubstr("I looked at"))));
}

TEST(PlannerReads, PointsToUndoOnlyAfterAChange) {
  Chat chat("/mcp-servers/srv_o");
  EXPECT_THAT(chat.say("undo that").text, HasSubstr("nothing for me to undo"));
  chat.say("rename it to Sales").approve(Json::object({{"id", "srv_o"}, {"name", "Sales"}}));
  EXPECT_THAT(chat.say("undo that").text, HasSubstr("Press **Undo** on the receipt"));
  EXPECT_EQ(chat.heldWrites(), "");
}

TEST(PlannerReads, AnswersAnyInputWithoutAWrite) {
  for (const std::string& words : std::vector<std::string>{
           "", " ", "\"", "'''", "to to to", "rename to", "create a server called", "1e999 0.0.0",
           "\xF0\x9F\x94\xA5", "open /", "disable", std::string(32'000, '('), std::string(32'000, 'a')}) {
    Chat chat;
    EXPECT_NE(chat.say(words).text, "") << words;
    EXPECT_EQ(chat.heldWrites(), "") << words;
  }
}

}  // namespace
}  // namespace mcpstack::planner
