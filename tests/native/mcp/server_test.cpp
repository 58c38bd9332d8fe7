#include <gmock/gmock.h>

#include "native/mcp/protocol.h"
#include "tests/native/mcp/sample_endpoint.h"

namespace mcpstack::mcp {
namespace {

class McpServer : public testing::Test {
 protected:
  static std::string request(std::string_view method, const Json& params) {
    return Json::object({{"jsonrpc", "2.0"}, {"id", "a"}, {"method", method}, {"params", params}}).dump();
  }

  static std::string statelessRequest(std::string_view method, std::string_view params = "{}",
                                      std::string_view revision = statelessRevision) {
    const Json meta = Json::object({{revisionKey, revision}, {capabilitiesKey, Json::object()}});
    return request(method, Json::literal(params).add("_meta", meta));
  }

  static Headers statelessHeaders(const std::string& method, const std::string& name = "") {
    return {{"mcp-protocol-version", "2026-07-28"}, {"mcp-method", method}, {"mcp-name", name}};
  }

  Json resultOf(const Headers& headers, std::string_view body) {
    const Reply reply = answer(endpoint, headers, body);
    Json message = Json::parse(reply.body).value();
    EXPECT_EQ(reply.status, 200);
    EXPECT_EQ(message["id"].string(), "a");
    return message.take("result");
  }

  Json ask(std::string_view method, std::string_view params = "{}") {
    return resultOf({}, request(method, Json::literal(params)));
  }

  // Returns the HTTP status and the JSON-RPC error code, as in "400 -32600".
  std::string errorOf(const Headers& headers, std::string_view body) {
    const Reply reply = answer(endpoint, headers, body);
    return std::to_string(reply.status) + " " + Json::literal(reply.body)["error"]["code"].dump();
  }

  SampleEndpoint endpoint;
};

TEST_F(McpServer, AgreesOnAHandshakeRevision) {
  EXPECT_EQ(ask("initialize", R"({"protocolVersion":"2025-03-26"})")["protocolVersion"].string(),
            "2025-03-26");
  const Json offer = ask("initialize", R"({"protocolVersion":"1999-01-01"})");
  EXPECT_EQ(offer["protocolVersion"].string(), "2025-11-25");
  EXPECT_EQ(offer["serverInfo"]["title"].string(), "Sample");
  EXPECT_EQ(ask("ping").dump(), "{}");

  const Reply accepted = answer(endpoint, {}, R"({"jsonrpc":"2.0","method":"notifications/initialized"})");
  EXPECT_EQ(accepted.status, 202);
  EXPECT_EQ(accepted.body, "");
}

TEST_F(McpServer, ListsToolsWithTheirHints) {
  EXPECT_EQ(ask("tools/list").dump(), Json::literal(R"({"tools": [
    {"name": "echo", "description": "Says \"it\" back.", "inputSchema": {"type": "object"},
     "annotations": {"readOnlyHint": true}},
    {"name": "wipe", "description": "Wipes.", "inputSchema": {"type": "object", "required": ["id"]},
     "annotations": {"readOnlyHint": false, "destructiveHint": true}}]})")
                                          .dump());
}

TEST_F(McpServer, PagesByCountAndSizeAndSkipsNothingWhenTheListChanges) {
  endpoint.addTools(600);
  const Json first = ask("tools/list");
  EXPECT_EQ(first["tools"].size(), 500);
  endpoint.tools.erase(endpoint.tools.begin());
  const Json second = ask("tools/list", Json::object({{"cursor", first["nextCursor"]}}).dump());
  EXPECT_EQ(second["tools"].size(), 102);
  EXPECT_FALSE(second["nextCursor"].exists());

  endpoint.tools.clear();
  endpoint.addTools(3, 2'000'000);
  EXPECT_EQ(ask("tools/list")["tools"].size(), 1);
}

TEST_F(McpServer, RepeatsStructuredOutputAsText) {
  const std::string arguments = R"({"text":"a\"b\\c\n\u0001é","list":[1,null]})";
  const Json result = ask("tools/call", R"({"name":"echo","arguments":)" + arguments + "}");
  EXPECT_EQ(result["structuredContent"].dump(), arguments);
  EXPECT_EQ(result["content"].at(0)["text"].string(), arguments);
  EXPECT_EQ(ask("tools/call", R"({"name":"echo"})")["structuredContent"].dump(), "{}");
}

TEST_F(McpServer, GivesAFailedToolAsAResult) {
  EXPECT_EQ(
      ask("tools/call", R"({"name":"wipe"})").dump(),
      R"({"isError":true,"content":[{"type":"text","text":"permission_denied: Only an editor may wipe."}]})");
}

TEST_F(McpServer, RefusesBadMessages) {
  EXPECT_EQ(errorOf({}, "{"), "400 -32700");
  for (const char* body :
       {"7", "[]", R"({"id":1,"method":"ping"})", R"({"jsonrpc":"2.0","id":1})",
        R"({"jsonrpc":"2.0","id":null,"method":"ping"})", R"({"jsonrpc":"2.0","id":1.5,"method":"ping"})"}) {
    EXPECT_EQ(errorOf({}, body), "400 -32600") << body;
  }
  for (const char* params : {R"({"name":"other"})", R"({"name":7})", R"({"name":"echo","arguments":[]})"}) {
    EXPECT_EQ(errorOf({}, request("tools/call", Json::literal(params))), "200 -32602") << params;
  }
  EXPECT_EQ(errorOf({}, request("tools/list", Json::object({{"cursor", "nonsense"}}))), "200 -32602");
  EXPECT_EQ(errorOf({}, request("prompts/list", Json::object())), "200 -32601");
  EXPECT_EQ(errorOf({{"MCP-Protocol-Version", "1999-01-01"}}, request("ping", Json::object())), "400 -32022");
}

TEST_F(McpServer, TakesBatchesOnlyInTheRevisionThatHasThem) {
  const std::string batch = R"([{"jsonrpc":"2.0","id":1,"method":"ping"},{"jsonrpc":"2.0","method":"x"}])";
  EXPECT_EQ(answer(endpoint, {}, batch).body, R"([{"jsonrpc":"2.0","id":1,"result":{}}])");
  EXPECT_EQ(errorOf({{"MCP-Protocol-Version", "2025-06-18"}}, batch), "400 -32600");
}

TEST_F(McpServer, ServesTheStatelessRevision) {
  const Json discovered = resultOf(statelessHeaders("server/discover"), statelessRequest("server/discover"));
  EXPECT_EQ(discovered["supportedVersions"].at(0).string(), "2026-07-28");
  EXPECT_TRUE(discovered["capabilities"]["tools"].isObject());

  const Json listed = resultOf(statelessHeaders("tools/list"), statelessRequest("tools/list"));
  EXPECT_EQ(listed["cacheScope"].string(), "private");
  EXPECT_EQ(listed["tools"].size(), 2);

  const Json called = resultOf(statelessHeaders("tools/call", "=?base64?ZWNobw==?="),
                               statelessRequest("tools/call", R"({"name":"echo","arguments":{"n":1}})"));
  EXPECT_EQ(called["resultType"].string(), "complete");
  EXPECT_EQ(called["structuredContent"].dump(), R"({"n":1})");
}

TEST_F(McpServer, HoldsStatelessRequestsToTheirHeaders) {
  const std::string call = statelessRequest("tools/call", R"({"name":"echo"})");
  EXPECT_EQ(errorOf({}, call), "400 -32020");
  EXPECT_EQ(errorOf(statelessHeaders("tools/list", "echo"), call), "400 -32020");
  for (const char* name : {"", "wipe", "=?base64?!?="}) {
    EXPECT_EQ(errorOf(statelessHeaders("tools/call", name), call), "400 -32020") << name;
  }
  EXPECT_EQ(errorOf(statelessHeaders("tools/list"), request("tools/list", Json::object())), "400 -32602");
  EXPECT_EQ(errorOf(statelessHeaders("ping"), statelessRequest("ping")), "404 -32601");

  const Reply future = answer(endpoint, {{"MCP-Protocol-Version", "2099-01-01"}},
                              statelessRequest("tools/list", "{}", "2099-01-01"));
  EXPECT_EQ(
      Json::literal(future.body)["error"]["data"].dump(),
      R"({"supported":["2026-07-28","2025-11-25","2025-06-18","2025-03-26"],"requested":"2099-01-01"})");
}

}  // namespace
}  // namespace mcpstack::mcp
