#include "native/operations/framework/csv_export.h"
#include "native/store/tables/usage.h"
#include "tests/native/operations/installation.h"

namespace mcpstack::operations {
namespace {

class Reports : public Installation {
 protected:
  void logCall(const std::string& serverId, const std::string& tool, Instant at) {
    logger.add({.at = at, .organizationId = "org_acme", .serverId = serverId, .tool = tool, .durationMs = 5});
  }

  void addUsage(std::string_view at, std::int64_t costMicros) {
    database.write([&](Transaction& transaction) {
      store::addModelUsage(transaction, {.organizationId = "org_acme",
                                         .at = parseInstant(at).value(),
                                         .agentId = std::string(store::operatorAgentId),
                                         .costMicros = costMicros});
    });
  }

  std::string server = createServer("Pets");
};

TEST_F(Reports, ARangeStartsOnTheEdgeOfItsBucket) {
  const auto since = [&](std::string_view range) {
    return parseInstant(
               call("mcpstackGetMcpServerAnalytics", {{"serverId", server}, {"range", range}})["since"]
                   .string())
        .value();
  };
  EXPECT_EQ(since("1h"), parseInstant("2027-03-10T08:16:00Z"));
  EXPECT_EQ(since("24h"), parseInstant("2027-03-09T09:00:00Z"));
  EXPECT_EQ(since("7d"), parseInstant("2027-03-03T06:00:00Z"));
  EXPECT_EQ(since("30d"), parseInstant("2027-02-08T00:00:00Z"));
}

TEST_F(Reports, LogsAndAnalyticsAgreeAtTheEdgeOfARange) {
  const Instant edge = parseInstant("2027-03-09T09:00:00Z").value();
  logCall(server, "before", edge - std::chrono::milliseconds(1));
  logCall(server, "first", edge);
  logCall(server, "last", now);

  const Json logs = call("mcpstackListMcpServerRequestLogs", {{"serverId", server}, {"range", "24h"}});
  EXPECT_THAT(stringsOf(logs["items"], "tool"), ElementsAre("last", "first"));
  const Json analytics = call("mcpstackGetMcpServerAnalytics", {{"serverId", server}});
  EXPECT_EQ(analytics["totals"]["requests"].integer(), 2);
  EXPECT_EQ(analytics["series"].size(), 25);
}

TEST_F(Reports, TheLogOfAllServersIsMergedAcrossPages) {
  const std::string other = createServer("Other");
  for (int minutes = 1; minutes <= 5; ++minutes) {
    logCall(minutes % 2 == 0 ? other : server, std::to_string(minutes), now - std::chrono::minutes(minutes));
  }
  const Json first = call("listRequestLogs", {{"limit", 2}});
  EXPECT_THAT(stringsOf(first["items"], "tool"), ElementsAre("1", "2"));
  const Json rest = call("listRequestLogs", {{"cursor", first["nextCursor"]}});
  EXPECT_THAT(stringsOf(rest["items"], "tool"), ElementsAre("3", "4", "5"));
}

TEST_F(Reports, AMonthCoversExactlyItsUtcDays) {
  addUsage("2027-01-31T23:59:59Z", 1'000'000);
  addUsage("2027-02-01T00:00:00Z", 2'000'000);
  addUsage("2027-02-28T23:59:59Z", 4'000'000);
  addUsage("2027-03-01T00:00:00Z", 8'000'000);
  EXPECT_EQ(call("getModelUsage", {{"month", "2027-02"}})["totals"]["costUsd"].number(), 6);
  EXPECT_EQ(call("getModelUsage")["totals"]["costUsd"].number(), 12);

  EXPECT_EQ(errorOf("getModelUsage", {{"month", "2027-02"}, {"range", "7d"}}),
            "invalid_argument: Give range or month, not both.");
  EXPECT_THAT(errorOf("getModelUsage", {{"month", "2027-13"}}),
              HasSubstr("month must be a year and a month"));
}

TEST_F(Reports, AnExportHasCostsOnlyForThoseWhoMaySeeBilling) {
  addUsage("2027-02-03T12:00:00Z", 1'500'000);
  const auto exported = [&] {
    return call("exportUsage", {{"by", "day"}, {"month", "2027-02"}})["csv"].copyString();
  };
  const std::string heading =
      "day,modelCalls,inputTokens,cachedTokens,outputTokens,unpricedTokens,costUsd,budgetUsd\r\n";
  EXPECT_EQ(exported(), heading + "\"2027-02-03\",1,0,0,0,0,1.5,1.5\r\n");
  signIn("usr_viewer");
  EXPECT_EQ(exported(), heading + "\"2027-02-03\",1,0,0,0,0,\"\",\"\"\r\n");
}

TEST_F(Reports, AnExportReadsEveryRowOfALogOnceHoweverManyReadsItTakes) {
  for (const std::string tool : {"a", "b", "c", "d", "e"}) {
    logCall(server, tool, now);
  }
  logger.flush();
  const auto read = [&](const store::Slice& slice) {
    return store::listRequestLogs(database.read(), {"org_acme", server}, slice);
  };
  const auto cellsOf = [](const store::RequestLog& log) { return Json::array({log.tool}); };
  CsvExport csv("tools.csv", "tool", "");
  ASSERT_EQ(errorText(csv.addHistory(std::nullopt, now, 2, read, cellsOf)), "");
  EXPECT_EQ(std::move(csv).finish().csv, "tool\r\n\"e\"\r\n\"d\"\r\n\"c\"\r\n\"b\"\r\n\"a\"\r\n");
}

TEST(CsvExports, MayReachTheirLimitButNotPassIt) {
  // The heading and its line break leave room for the three bytes of one row.
  CsvExport csv("large.csv", std::string((std::size_t{32} << 20) - 5, 'x'), "Choose less.");
  EXPECT_EQ(errorText(csv.add(Json::array({1}))), "");
  EXPECT_EQ(errorText(csv.add(Json::array({2}))),
            "too_large: An export may have at most 32 MiB. Choose less.");
}

}  // namespace
}  // namespace mcpstack::operations
