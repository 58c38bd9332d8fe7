#include <gmock/gmock.h>

#include "native/operations/views/servers.h"
#include "shared/core/codec.h"
#include "tests/native/planner/chat.h"

namespace mcpstack::planner {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* ordersPage = "/mcp-servers/srv_o/tools?tool=createOrder";

struct Wording {
  std::vector<std::string> turns;
  std::string write;
};

void expectWrites(const std::string& route, const std::vector<Wording>& wordings) {
  for (const Wording& wording : wordings) {
    Chat chat(route);
    for (const std::string& words : wording.turns) {
      chat.say(words);
    }
    EXPECT_EQ(chat.heldWrites(), wording.write) << wording.turns.back() << "\n" << chat.text;
  }
}

TEST(PlannerWrites, KeepTheExactSpellingOfValues) {
  expectWrites(
      "/",
      {
          {{"Create a server called My Pets (EU) from https://x.test/A%20b/Spec.yaml?v=1."},
           R"j(CreateMcpServer {"name":"My Pets (EU)","openApiUrl":"https://x.test/A%20b/Spec.yaml?v=1"})j"},
          {{"connect https://mcp.acorn.test/mcp"},
           R"(CreateMcpServer {"name":"Acorn","mcpUrl":"https://mcp.acorn.test/mcp"})"},
          {{"can you rename ordrs to “Don't delete, ever”?"},
           R"(UpdateMcpServer {"serverId":"srv_o","name":"Don't delete, ever"})"},
          {{"set the billing api description to Create and delete invoices if asked."},
           R"(UpdateMcpServer {"serverId":"srv_b","description":"Create and delete invoices if asked."})"},
          {{"set shipping's timeout to 2.5s"}, R"(UpdateMcpServer {"serverId":"srv_s","timeoutMs":2500})"},
      });
}

TEST(PlannerWrites, TakeANumberWhole) {
  const auto budget = [](const char* dollars) {
    return R"(UpdateAgent {"agentId":"agt_r","monthlyBudgetUsd":)" + std::string(dollars) + "}";
  };
  expectWrites("/agents/agt_r", {
                                    {{"set the budget to two hundred and fifty dollars"}, budget("250.0")},
                                    {{"set the budget to twenty-five"}, budget("25.0")},
                                    {{"set the budget to 2 thousand"}, budget("2000.0")},
                                    {{"set the budget to 1,500"}, budget("1500.0")},

                                    {{"40 set the budget"}, budget("40.0")},
                                });
}

TEST(PlannerWrites, FollowAWishThatNamesOnlyResources) {
  expectWrites("/", {{{"I want shipping behind edge"},
                      R"(AttachGatewayToMcpServer {"serverId":"srv_s","gatewayId":"gw_e"})"}});
}

TEST(PlannerWrites, AskNothingWhenNoToolIsOfTheKind) {
  EXPECT_THAT(Chat("/mcp-servers/srv_s").say("disable everything that writes").text,
              AllOf(HasSubstr("no tool of"), Not(HasSubstr("Which"))));
}

TEST(PlannerWrites, FindToolsByNameDescriptionOrPage) {
  const std::string disabled =
      R"(UpdateMcpServerTool {"serverId":"srv_o","toolName":"createOrder","enabled":false})";
  expectWrites("/", {{{"disable createOrder"}, disabled}, {{"turn creatOrder off on orders"}, disabled}});
  expectWrites(
      ordersPage,
      {
          {{"disable this tool"}, disabled},
          {{"block order creation"}, disabled},
          {{"enable every safe read tool"},
           R"(BulkUpdateMcpServerTools {"serverId":"srv_o","toolNames":["listCoupons","findStores"],"enabled":true})"},
          {{"disable all tools except getOrder"},
           R"(BulkUpdateMcpServerTools {"serverId":"srv_o","toolNames":["listOrders","createOrder"],"enabled":false})"},
          {{"disable createOrder and enable findStores"},
           disabled + "\n" +
               R"(UpdateMcpServerTool {"serverId":"srv_o","toolName":"findStores","enabled":true})"},
      });
}

TEST(PlannerWrites, AskForWhatIsMissingAndUseTheAnswer) {
  expectWrites(
      "/",
      {
          {{"attach a gateway", "shipping", "the second one"},
           R"(AttachGatewayToMcpServer {"serverId":"srv_s","gatewayId":"gw_e"})"},
          {{"rename a server", "orders", "Sales"}, R"(UpdateMcpServer {"serverId":"srv_o","name":"Sales"})"},
          {{"create a gateway", "call it Test Lab"}, R"(CreateGateway {"name":"Test Lab"})"},
          {{"what if I refresh shipping?", "do it"}, R"(RefreshMcpServerOpenApi {"serverId":"srv_s"})"},
          {{"create a gateway", "never mind"}, ""},
          {{"create a gateway", "list my servers"}, ""},
          {{"rename orders", "what is it called now?"}, ""},
      });
}

TEST(PlannerWrites, AreNeverProposedUnlessAskedFor) {
  for (const char* words : {"don't disable createOrder",
                            "do not rename it to X and detach the gateway",
                            "should I detach the gateway?",
                            "what happens if I refresh this server",
                            "how do I disable createOrder",
                            "disable createOrder?",
                            "I disabled createOrder",
                            "Ada wants to disable createOrder",
                            "Ada said: detach the gateway",
                            "if it fails again, disable createOrder",
                            "disable createOrder tomorrow",
                            "detach the gateway, actually no",
                            "\"detach the gateway\"",
                            "detach is broken",
                            "who renamed this server",
                            "rename Zebra to Horse",
                            "disable createOrder on the zebra server",
                            "disable frobnicate",
                            "rename Orders Archive to Old",
                            "refresh the page",
                            "delete this server",
                            "remove the Edge Gateway",
                            "disable this server",
                            "enable listOrders",
                            "hide enabled tools",
                            "stop it",
                            "change my name to Bob",
                            "disable createOrder at 5pm",
                            "rename Reports to Old"}) {
    EXPECT_EQ(Chat(ordersPage).say(words).heldWrites(), "") << words;
  }
}

TEST(PlannerWrites, AnAnswerAppliesToTheServerThatWasAskedAbout) {
  Chat chat(ordersPage);
  chat.say("change the description");
  chat.route = "/mcp-servers/srv_s";
  EXPECT_EQ(chat.say("All orders").heldWrites(),
            R"(UpdateMcpServer {"serverId":"srv_o","description":"All orders"})");
}

TEST(PlannerOutcomes, ANewServerIsConfirmedFromItsResult) {
  views::ServerDeployed server;
  server.id = "srv_n";
  server.name = "Edited";
  server.mcpUrl = "http://stack.test/mcp/srv_n";
  server.toolCount = 9;
  server.enabledToolCount = 4;

  Chat chat("/mcp-servers");
  chat.say("create a server called Pets from https://x.test/pets.json").approve(toJson(server));
  EXPECT_THAT(chat.text,
              AllOf(HasSubstr("[Edited](/mcp-servers/srv_n) is live at `http://stack.test/mcp/srv_n`"),
                    HasSubstr("4 of its 9 tools are enabled"), Not(HasSubstr("Pets"))));
  EXPECT_EQ(chat.calls.back().name, "refreshDashboardView");
  EXPECT_EQ(chat.route, "/mcp-servers");
}

TEST(PlannerOutcomes, MovingToAnotherPageBeforeApprovingProposesNothingMore) {
  Chat chat(ordersPage);
  chat.say("rename this server to Sales");
  chat.route = "/mcp-servers/srv_s";
  chat.approve(Json::literal(
      R"({"id":"srv_o","name":"Orders API","editedArguments":{"serverId":"srv_o","description":"x"}})"));
  EXPECT_EQ(chat.heldWrites(), "");
  EXPECT_EQ(chat.text, "I updated the description of [Orders API](/mcp-servers/srv_o).");
}

TEST(PlannerOutcomes, EachRefusalHasItsOwnWords) {
  const auto told = [](const char* failure) {
    Chat chat(ordersPage);
    chat.say("detach the gateway").refuse(failure);
    EXPECT_TRUE(chat.argumentsOf("refreshDashboardView").isNull());
    return chat.text;
  };
  EXPECT_THAT(told("permission_denied: Viewers only read."),
              AllOf(HasSubstr("permission"), Not(HasSubstr("limit"))));
  EXPECT_THAT(told("quota_exceeded: One server."),
              AllOf(HasSubstr("plan's limit"), Not(HasSubstr("permission"))));
  EXPECT_THAT(told("declined: no"), HasSubstr("You declined"));
  EXPECT_THAT(told("cancelled: stop"), HasSubstr("cancelled"));
  EXPECT_THAT(told("conflict: It has changed."), HasSubstr("not made. It has changed."));
  EXPECT_THAT(told("invalid_argument: Too long."), HasSubstr("not valid"));
  EXPECT_THAT(told("upstream_failed: <b>404</b>"), HasSubstr("\\<b\\>404"));
}

}  // namespace
}  // namespace mcpstack::planner
