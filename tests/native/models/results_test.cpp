#include "shared/dashboard/client_tools.h"
#include "tests/native/models/mock_provider.h"

namespace mcpstack::models {
namespace {

constexpr std::string_view table = "renderPaginatedResourceList";
constexpr std::string_view chart = "renderOperationsChart";

class ToolResults : public MockProvider {
 protected:
  ToolResults() {
    for (const dashboard::ClientTool& tool : dashboard::clientTools()) {
      if (tool.name != table && tool.name != chart) continue;
      tools.push_back(
          {.name = std::string(tool.name), .inputSchema = tool.parameters.dump(), .inBrowser = true});
    }
  }

  // Adds a result with a thousand orders, of which every tenth is late.
  void listOrders() {
    Json items;
    for (int number = 1; number <= 1000; ++number) {
      items.push(Json::object({{"id", std::format("ord_{}", number)},
                               {"status", number % 10 == 0 ? "late" : "sent"},
                               {"total", Json::object({{"cents", number * 3}})},
                               {"days", number}}));
    }
    appendStep(ask({calling("listOrders", "{}")}),
               Json::object({{"items", items}, {"nextCursor", "next"}}).dump());
  }

  Json filled(std::string_view tool, std::string_view arguments) {
    return Json::literal(ask({calling(tool, arguments)}).reply->calls.front().arguments);
  }

  Result<std::string> answerTo(std::string_view tool, std::string_view arguments) {
    return ask({calling(tool, arguments)}).reply->results.at(0);
  }
};

TEST_F(ToolResults, ALargeResultIsSummarized) {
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
}

TEST_F(ToolResults, ATableIsFilledInAndTheModelNeverSeesItsRows) {
  listOrders();
  EXPECT_EQ(filled(table, R"({"title":"All","from":"listOrders"})")["rows"].size(), 1000);

  const std::string asked =
      R"({"title":"Late","from":"r1","where":{"status":"late"},"sortBy":"days",)"
      R"("descending":true,"limit":2,"columns":[{"key":"total.cents","label":"Cents"}]})";
  const Step step = ask({calling(table, asked)});
  const Json arguments = Json::literal(step.reply->calls.front().arguments);
  EXPECT_EQ(arguments["rows"].dump(), R"([{"total.cents":3000},{"total.cents":2970}])");
  EXPECT_TRUE(dashboard::checkClientCall(table, arguments));
  appendStep(step);
  EXPECT_EQ(nextRequest().pointer("/messages/4/tool_calls/0/function/arguments").string(), asked);
}

TEST_F(ToolResults, BlankArgumentsCountAsAbsent) {
  EXPECT_EQ(filled(table, R"({"title":"T","from":"","where":{},"descending":false,"limit":0})").dump(),
            R"({"title":"T"})");
}

TEST_F(ToolResults, AChartIsFilledIn) {
  listOrders();
  EXPECT_EQ(
      filled(chart, R"({"title":"T","kind":"bar","from":"r1.items","x":"id","y":["days"],"limit":2})").dump(),
      R"({"title":"T","kind":"bar","labels":["ord_1","ord_2"],"series":[{"name":"days","values":[1,2]}]})");
}

TEST_F(ToolResults, DataThatTheModelMadeUpIsNeverShown) {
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

TEST_F(ToolResults, CallsPastTheLimitOfAStepAreNotFilledIn) {
  listOrders();
  const Json function = Json::object({{"name", table}, {"arguments", R"({"title":"T","from":"r1"})"}});
  std::vector<std::string> events(maxCallsPerStep + 1, callChunk(R"({"function":)" + function.dump() + "}"));
  events.push_back(finishChunk());
  const std::vector<ToolCall> calls = askStream(events).reply->calls;
  EXPECT_EQ(Json::literal(calls.at(maxCallsPerStep - 1).arguments)["rows"].size(), 1000);
  EXPECT_EQ(calls.at(maxCallsPerStep).arguments, "{}");
}

TEST_F(ToolResults, AResultThatHasJustBeenSeenIsNotSentAgain) {
  appendStep(ask({calling("getStatus", "{}")}), "Busy");
  appendStep(ask({calling("getStatus", "{}")}), "Busy");
  EXPECT_THAT(lastMessage(), HasSubstr("has not changed"));
  appendStep(ask({calling("getStatus", "{}")}), "Idle");
  EXPECT_EQ(lastMessage(), "Idle");
  messages.push_back({.content = "And now?"});
  appendStep(ask({calling("getStatus", "{}")}), "Idle");
  EXPECT_EQ(lastMessage(), "Idle");
}

TEST_F(ToolResults, TheRestOfAResultCanBeRead) {
  listOrders();
  EXPECT_EQ(answerTo("readResult",
                     R"({"from":"r1","where":{"status":["late"]},"keys":["id"],"offset":1,"limit":2})"),
            R"({"matching":100,"nextOffset":3,"rows":[{"id":"ord_20"},{"id":"ord_30"}]})");
  EXPECT_LT(answerTo("readResult", R"({"from":"r1"})")->size(), 4100);

  appendStep(ask({calling("getManual", "{}")}), std::string(16'000, 'x') + "The end");
  EXPECT_THAT(lastMessage(), testing::EndsWith("from r2 and textOffset 16000.]"));
  EXPECT_EQ(answerTo("readResult", R"({"from":"r2","textOffset":16000})"), "The end");
}

}  // namespace
}  // namespace mcpstack::models
