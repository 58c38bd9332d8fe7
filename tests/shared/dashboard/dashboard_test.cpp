#include <gmock/gmock.h>

#include "shared/core/codec.h"
#include "shared/core/text.h"
#include "shared/dashboard/client_tools.h"
#include "shared/dashboard/page_sources.h"
#include "shared/dashboard/render_specs.h"

namespace mcpstack::dashboard {
namespace {

using testing::HasSubstr;

TEST(Routes, EachPatternResolvesToItself) {
  for (const Route& route : routeTable()) {
    EXPECT_EQ(findRoute(replaceAll(route.pattern, ":", "some-")), &route) << route.pattern;
  }
}

TEST(Routes, TakesTheAgentFromThePathBeforeTheQuery) {
  EXPECT_EQ(resolveRoute("/conversations?agentId=agt_a")->agentId, "agt_a");
  EXPECT_EQ(resolveRoute("/agents/agt_b?agentId=agt_a")->agentId, "agt_b");
  EXPECT_EQ(resolveRoute("/conversations?agentId=../a")->agentId, std::nullopt);
}

TEST(Routes, ReadsIdsTabAndFilters) {
  const auto page =
      resolveRoute("/mcp-servers/srv_a/activity/?status=error&range=7d&tool=list%20all&serverId=b#top");
  EXPECT_EQ(toJson(*page), Json::literal(R"({
    "route": "/mcp-servers/srv_a/activity?status=error&range=7d&tool=list%20all&serverId=b",
    "pageKind": "mcp_server", "tab": "activity", "serverId": "srv_a", "tool": "list all",
    "status": "error", "range": "7d"})"));
}

TEST(Routes, TheQueryNamesTheServerThatTheUserCameFrom) {
  EXPECT_EQ(resolveRoute("/gateways/gw_a?serverId=srv_a")->serverId, "srv_a");
  const auto odd = resolveRoute("/gateways/gw_a?serverId=..%2Fx&range=forever&status=");
  EXPECT_FALSE(odd->serverId || odd->status);
  EXPECT_EQ(odd->range, TimeRange::day);
}

TEST(Routes, GivesTheRangeOnScreenBeforeOneIsPicked) {
  EXPECT_EQ(
      toJson(*resolveRoute("/usage")),
      Json::literal(R"({"route": "/usage", "pageKind": "usage", "range": "30d", "rangeIsDefault": true})"));
  EXPECT_EQ(resolveRoute("/mcp-servers/srv_a/activity")->range, TimeRange::day);
  const auto ofMonth = resolveRoute("/agents/agt_a/usage?range=7d&month=2027-01");
  EXPECT_EQ(ofMonth->month, "2027-01");
  EXPECT_EQ(ofMonth->range, std::nullopt);
  EXPECT_FALSE(resolveRoute("/usage?month=2027-13")->month ||
               resolveRoute("/monitoring?month=2027-01")->month);
  EXPECT_EQ(resolveRoute("/usage?range=30d")->rangeIsDefault, std::nullopt);
  for (const std::string_view route : {"/deployments", "/agents/agt_a/conversations", "/api-keys"}) {
    EXPECT_EQ(resolveRoute(route)->range, std::nullopt) << route;
  }
}

TEST(Routes, RefusesAllElse) {
  for (const std::string_view route :
       {"", "agents", "//", "//example.test", "https://example.test/agents", "javascript:alert(1)",
        "/\\example.test", "/agents/..", "/agents/%2e%2e", "/agents/a b", "/agents//", "/agents/a/nope",
        "/mcp-servers/new/tools", "/mcp-servers/:serverId", "/api/v1/servers", "/?a=\n"}) {
    EXPECT_FALSE(resolveRoute(route)) << route;
  }
}

std::string problemWith(std::string_view tool, std::string_view arguments) {
  const Result<> checked = checkClientCall(tool, Json::literal(arguments));
  return checked ? "" : checked.error().message;
}

TEST(ClientTools, ChecksSchemasRoutesAndSources) {
  EXPECT_EQ(problemWith("navigateDashboard", R"({"route":"/usage?range=7d"})"), "");
  EXPECT_THAT(problemWith("requestApproval", "{}"), HasSubstr("No browser tool"));
  EXPECT_THAT(problemWith("navigateDashboard", "{}"), HasSubstr(R"("route" is required)"));
  EXPECT_THAT(problemWith("navigateDashboard", R"({"route":"/nope"})"), HasSubstr("not a page"));
  EXPECT_THAT(problemWith("renderOperationsInsight",
                          R"({"title":"t","summary":"s","links":[{"label":"l","route":"//example.test"}]})"),
              HasSubstr("not a page"));
  EXPECT_THAT(
      problemWith("renderOperationsChart",
                  R"({"title":"t","kind":"bar","labels":["a","b"],"series":[{"name":"n","values":[1]}]})"),
      HasSubstr("must have 2 values"));

  const auto listProblem = [](const std::string& page) {
    return problemWith("renderPaginatedResourceList", R"({"title":"t","page":)" + page + "}");
  };
  EXPECT_THAT(listProblem(R"({"source":"/api/v1/keys"})"), HasSubstr("must be one of"));
  EXPECT_THAT(listProblem(R"({"source":"gatewayLogs","params":{"gatewayId":"../keys"}})"),
              HasSubstr("not an id"));
  EXPECT_THAT(listProblem(R"({"source":"gatewayLogs","params":{"tool":"x"}})"), HasSubstr("no parameter"));
  for (const PageSource& source : pageSources()) {
    EXPECT_EQ(listProblem(Json::object({{"source", source.name}}).dump()), "");
    EXPECT_GT(Json::literal(source.columns).size(), 0) << source.name;
  }
}

TEST(ClientTools, ARenderSpecsSchemaFollowsFromItsRecord) {
  const Json schema = argumentSchemaOf<ChartSpec>();
  EXPECT_EQ(schema["required"], Json::array({"title", "kind", "labels", "series"}));
  EXPECT_EQ(schema["properties"]["title"],
            Json::literal(R"({"type":"string","minLength":1,"maxLength":200})"));
  EXPECT_EQ(schema["properties"]["series"]["maxItems"].integer(), 6);
  EXPECT_FALSE(schema["properties"]["times"].exists());
  EXPECT_EQ(argumentSchemaOf<Insight>()["required"], Json::array({"title", "summary"}));
}

std::string firstPage(JsonView spec, std::string_view route) {
  const auto request = resolvePageSpec(spec, *resolveRoute(route));
  return request ? request->target(5, "") : request.error().message;
}

TEST(PageSources, TheRouteSuppliesWhatASpecLacks) {
  EXPECT_EQ(firstPage({}, "/mcp-servers/s/activity?status=error"),
            "/api/v1/servers/s/logs?status=error&range=24h&limit=5");
  EXPECT_EQ(firstPage({}, "/gateways/g?serverId=s&tool=t"), "/api/v1/gateways/g/logs?range=24h&limit=5");
  EXPECT_EQ(firstPage({}, "/agents/a/usage?range=7d"), "/api/v1/agents/a/conversations?limit=5");
  EXPECT_THAT(firstPage({}, "/usage"), HasSubstr("shows no server"));

  const Json spec = Json::literal(R"({"source":"serverRequestLogs","params":{"tool":"a&b=c"}})");
  EXPECT_EQ(firstPage(spec, "/mcp-servers/s?status=error"), "/api/v1/servers/s/logs?tool=a%26b%3Dc&limit=5");
  EXPECT_THAT(firstPage(spec, "/usage"), HasSubstr(R"(needs "serverId")"));
}

}  // namespace
}  // namespace mcpstack::dashboard
