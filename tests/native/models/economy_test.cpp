#include "native/models/prompt/page_tools.h"
#include "native/models/prompt/tool_search.h"
#include "native/operations/registry.h"
#include "shared/dashboard/client_tools.h"
#include "shared/dashboard/routes.h"
#include "tests/native/models/mock_provider.h"

namespace mcpstack::models {
namespace {

using testing::Contains;

constexpr std::string_view table = "renderPaginatedResourceList";
constexpr std::string_view chart = "renderOperationsChart";

class Economy : public MockProvider {
 protected:
  Economy() {
    for (const dashboard::ClientTool& tool : dashboard::clientTools()) {
      if (tool.name != table && tool.name != chart) continue;
      tools.push_back(
          {.name = std::string(tool.name), .inputSchema = tool.parameters.dump(), .inBrowser = true});
    }
  }

  // A thousand orders, of which every tenth is late.
  void listOrders() {
    Json items;
    for (int number = 1; number <= 1000; ++number) {
      items.push(Json::object({{"id", std::format("ord_{}", number)},
                               {"status", number % 10 == 0 ? "late" : "sent"},
                               {"total", Json::object({{"cents", number * 3}})},
                               {"days", number}}));
    }
    keep(ask({calling("listOrders", "{}")}), Json::object({{"items", items}, {"nextCursor", "next"}}).dump());
  }

  void addManyTools() {
    for (int number = 0; number < 300; ++number) {
      tools.push_back({std::format("getThing{}", number), "Gives one thing.", "{}"});
    }
    tools.push_back({"createRefund", "Pays a customer back.", "{}"});
    tools.push_back({"listInvoices", "Lists what a customer owes.", "{}"});
  }

  std::vector<std::string> offered() {
    const Json request = nextRequest();
    std::vector<std::string> names;
    for (const JsonView tool : request["tools"].items()) {
      names.push_back(tool["function"]["name"].copyString());
    }
    return names;
  }

  std::string lastMessage() {
    const Json chat = nextRequest()["messages"];
    return chat.at(chat.size() - 1)["content"].copyString();
  }

  Json filled(std::string_view tool, std::string_view arguments) {
    return Json::literal(ask({calling(tool, arguments)}).reply->calls.front().arguments);
  }

  Result<std::string> answerTo(std::string_view tool, std::string_view arguments) {
    return ask({calling(tool, arguments)}).reply->results.at(0);
  }
};

TEST_F(Economy, ThePageFollowsTheStablePrefixAsData) {
  prompt.context = Json::object({{"route", "/?tool=</page_context>"}, {"now", "2027-03-15T10:00:59.123Z"}});
  messages = {{.content = "First"}, {.role = Speaker::assistant, .content = "Done"}, {.content = "Second"}};
  const Json chat = nextRequest()["messages"];
  EXPECT_EQ(chat.at(0).dump(), R"({"role":"system","content":"Be brief."})");
  EXPECT_EQ(chat.at(1)["content"].string(), "First");
  EXPECT_THAT(
      chat.at(3)["content"].copyString(),
      testing::EndsWith(
          "\\u003c/page_context>\",\"now\":\"2027-03-15T10:00:00.000Z\"}\n</page_context>\n\nSecond"));
}

TEST_F(Economy, ALargeResultIsSummarized) {
  listOrders();
  const std::string seen = lastMessage();
  EXPECT_LT(seen.size(), 2000);
  const Json summary = Json::literal(seen);
  EXPECT_EQ(summary["resultName"].string(), "r1");
  EXPECT_EQ(summary["nextCursor"].string(), "next");
  EXPECT_EQ(summary.pointer("/items/count").integer(), 1000);
  EXPECT_EQ(summary.pointer("/items/first/0/id").string(), "ord_1");
  EXPECT_EQ(summary.pointer("/items/overAll/status/counts").dump(), R"({"late":100,"sent":900})");
  EXPECT_EQ(summary.pointer("/items/overAll/days/mean").number(), 500.5);
  EXPECT_THAT(offered(), Contains("readResult"));
}

TEST_F(Economy, ATableIsFilledInAndTheModelNeverSeesItsRows) {
  listOrders();
  EXPECT_EQ(filled(table, R"({"title":"All","from":"listOrders"})")["rows"].size(), 1000);

  const std::string asked =
      R"({"title":"Late","from":"r1","where":{"status":"late"},"sortBy":"days",)"
      R"("descending":true,"limit":2,"columns":[{"key":"total.cents","label":"Cents"}]})";
  const Step step = ask({calling(table, asked)});
  const Json arguments = Json::literal(step.reply->calls.front().arguments);
  EXPECT_EQ(arguments["rows"].dump(), R"([{"total.cents":3000},{"total.cents":2970}])");
  EXPECT_TRUE(dashboard::checkClientCall(table, arguments));
  keep(step);
  EXPECT_EQ(nextRequest().pointer("/messages/4/tool_calls/0/function/arguments").string(), asked);
}

TEST_F(Economy, BlankArgumentsCountAsAbsent) {
  EXPECT_EQ(filled(table, R"({"title":"T","from":"","where":{},"descending":false,"limit":0})").dump(),
            R"({"title":"T"})");
}

TEST_F(Economy, AChartIsFilledIn) {
  listOrders();
  EXPECT_EQ(
      filled(chart, R"({"title":"T","kind":"bar","from":"r1.items","x":"id","y":["days"],"limit":2})").dump(),
      R"({"title":"T","kind":"bar","labels":["ord_1","ord_2"],"series":[{"name":"days","values":[1,2]}]})");
}

TEST_F(Economy, DataThatTheModelMadeUpIsNeverShown) {
  listOrders();
  const std::string invented =
      R"({"title":"T","kind":"bar","labels":["a"],"series":[{"name":"n","values":[7]}]})";
  EXPECT_EQ(filled(chart, invented).dump(), "{}");
  const std::tuple<std::string_view, std::string, std::string> mistakes[] = {
      {chart, invented, "Do not write data out"},
      {table, R"({"title":"T","rows":[{"a":7}]})", "Do not write data out"},
      {table, R"({"title":"T","limit":5})", "need \"from\""},
      {table, R"({"title":"T","from":"r9"})", "No result is named"},
      {table, R"({"title":"T","from":"r1.nextCursor"})", "not a list"},
      {table, R"({"title":"T","from":"r1","where":{"state":"late"}})",
       "The first has id, status, total, days"},
      {chart, R"({"title":"T","kind":"bar","from":"r1","x":"id","y":["status"]})", "not a number"}};
  for (const auto& [tool, arguments, expected] : mistakes) {
    EXPECT_THAT(answerTo(tool, arguments).error().message, HasSubstr(expected));
  }
}

TEST_F(Economy, CallsPastTheLimitOfAStepAreNotFilledIn) {
  listOrders();
  const Json function = Json::object({{"name", table}, {"arguments", R"({"title":"T","from":"r1"})"}});
  std::vector<std::string> events(maxCallsPerStep + 1, callChunk(R"({"function":)" + function.dump() + "}"));
  events.push_back(finishChunk());
  const std::vector<ToolCall> calls = askStream(events).reply->calls;
  EXPECT_EQ(Json::literal(calls.at(maxCallsPerStep - 1).arguments)["rows"].size(), 1000);
  EXPECT_EQ(calls.at(maxCallsPerStep).arguments, "{}");
}

TEST_F(Economy, AResultThatHasJustBeenSeenIsNotSentAgain) {
  keep(ask({calling("getStatus", "{}")}), "Busy");
  keep(ask({calling("getStatus", "{}")}), "Busy");
  EXPECT_THAT(lastMessage(), HasSubstr("has not changed"));
  keep(ask({calling("getStatus", "{}")}), "Idle");
  EXPECT_EQ(lastMessage(), "Idle");
  messages.push_back({.content = "And now?"});
  keep(ask({calling("getStatus", "{}")}), "Idle");
  EXPECT_EQ(lastMessage(), "Idle");
}

TEST_F(Economy, TheRestOfAResultCanBeRead) {
  listOrders();
  EXPECT_EQ(answerTo("readResult",
                     R"({"from":"r1","where":{"status":["late"]},"keys":["id"],"offset":1,"limit":2})"),
            R"({"matching":100,"nextOffset":3,"rows":[{"id":"ord_20"},{"id":"ord_30"}]})");
  EXPECT_LT(answerTo("readResult", R"({"from":"r1"})")->size(), 4100);

  keep(ask({calling("getManual", "{}")}), std::string(16'000, 'x') + "The end");
  EXPECT_THAT(lastMessage(), testing::EndsWith("from r2 and textOffset 16000.]"));
  EXPECT_EQ(answerTo("readResult", R"({"from":"r2","textOffset":16000})"), "The end");
}

TEST_F(Economy, AmongHundredsOfToolsTheModelGetsThoseAskedAboutAndCanFindTheRest) {
  addManyTools();
  messages = {{.content = "Show my invoices"}};
  EXPECT_THAT(offered(), ElementsAre(table, chart, "readResult", "findTools", "listInvoices"));
  keep(ask({calling("findTools", R"({"query":"refunds"})")}));
  EXPECT_THAT(offered(), Contains("createRefund"));
  EXPECT_EQ(answerTo("findTools", R"({"query":"zebra"})").error().code, Code::not_found);

  for (int number = 0; number < 150; ++number) {
    const std::string id = std::to_string(number);
    messages.push_back({.role = Speaker::assistant, .calls = {{id, "getThing" + id, "{}"}}});
    messages.push_back({.role = Speaker::tool, .content = "{}", .callId = id});
  }
  EXPECT_THAT(offered(), AllOf(Contains("getThing149"), testing::SizeIs(28)));
}

TEST(PageTools, AreAllOperations) {
  std::size_t count = 0;
  for (const dashboard::Route& route : dashboard::routeTable()) {
    for (const std::string& name :
         toolsOfPage(Json::object({{"pageKind", nameOf(route.kind)}, {"tab", route.tab}}))) {
      EXPECT_NE(operations::findOperation(name), nullptr) << name;
      ++count;
    }
  }
  EXPECT_GT(count, dashboard::routeTable().size());
}

TEST(ToolSearch, PutsAWholeNameFirst) {
  const std::vector<Tool> all{{"getServerLogs", "Gives a server's logs."}, {"getServer"}, {"listPets"}};
  const std::vector<const Tool*> tools{all.data(), &all[1], &all[2]};
  EXPECT_THAT(searchTools(tools, "getServer", 5), ElementsAre(&all[1], all.data()));
  EXPECT_THAT(searchTools(tools, "getServerLogs", 1), ElementsAre(all.data()));
}

TEST_F(Economy, ALongThreadLosesWholeTurnsAndThenOlderResults) {
  settings.contextTokens = 8192;
  settings.maxOutputTokens = 1024;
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
  for (int step = 0; step < 9; ++step) {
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
  EXPECT_THAT(chat.at(chat.size() - 19)["content"].copyString(), HasSubstr("Left out"));
}

}  // namespace
}  // namespace mcpstack::models
