#include "native/operations/framework/rest.h"

#include "native/operations/framework/arguments.h"
#include "tests/native/operations/installation.h"

namespace mcpstack::operations {
namespace {

// Returns the operation's name and arguments for a request, or the error.
std::string mapRequest(std::string_view method, std::string_view path, std::string_view query = "",
                       std::string_view body = "") {
  std::optional<RestCall> call = matchRestRoute(method, path);
  if (!call) return "no route";
  if (const Result<> added = addRestArguments(*call, query, body); !added) return added.error().message;
  return std::string(call->operation->spec.name) + " " + call->arguments.dump();
}

TEST(Rest, ChoosesTheOperationByMethodAndPath) {
  EXPECT_EQ(mapRequest("GET", "/servers/srv_1"), R"(mcpstackGetMcpServer {"serverId":"srv_1"})");
  EXPECT_EQ(mapRequest("DELETE", "/servers/srv_1"), R"(deleteServer {"serverId":"srv_1"})");
  EXPECT_EQ(mapRequest("PUT", "/servers/srv_1"), "no route");
  EXPECT_EQ(mapRequest("GET", "/servers/"), "no route");
}

TEST(Rest, DecodesThePathAndAddsTheBody) {
  EXPECT_EQ(mapRequest("PATCH", "/servers/srv_1/tools/a%2Fb", "", R"({"enabled": true})"),
            R"(mcpstackUpdateMcpServerTool {"serverId":"srv_1","toolName":"a/b","enabled":true})");
  EXPECT_EQ(mapRequest("POST", "/gateways", "", "[]"), "The body must be a JSON object.");
}

TEST(Rest, ReadsTheQueryAsTheSchemasTypes) {
  EXPECT_EQ(mapRequest("GET", "/servers", "limit=5&search=5"),
            R"(mcpstackListMcpServers {"limit":5,"search":"5"})");
  EXPECT_EQ(mapRequest("GET", "/servers", "limit=many"), R"(mcpstackListMcpServers {"limit":"many"})");
  EXPECT_EQ(mapRequest("DELETE", "/members/usr_1", "keepKeyIds=a&keepKeyIds=b"),
            R"(removeMember {"userId":"usr_1","keepKeyIds":["a","b"]})");
}

TEST(Rest, RefusesTwoValuesForOneArgumentAndASecretInTheQuery) {
  EXPECT_EQ(mapRequest("PATCH", "/servers/a", "", R"({"serverId": "a"})"),
            R"(mcpstackUpdateMcpServer {"serverId":"a"})");
  EXPECT_EQ(mapRequest("PATCH", "/servers/a", "", R"({"serverId": "b"})"), R"("serverId" is given twice.)");
  EXPECT_EQ(mapRequest("POST", "/sessions", "password=x"),
            R"("password" is a secret, and belongs in the body.)");
}

TEST(Rest, EveryOperationIsReachedByItsOwnRouteAndRequiresItsPathParameters) {
  for (const Operation& operation : allOperations()) {
    SCOPED_TRACE(operation.spec.name);
    EXPECT_EQ(findOperation(operation.spec.name), &operation);
    EXPECT_EQ(matchRestRoute(operation.method(), operation.path()).value().operation, &operation);
    for (const std::string_view name : pathParameters(operation)) {
      EXPECT_TRUE(isRequired(operation.inputSchema, name)) << name;
    }
  }
}

}  // namespace
}  // namespace mcpstack::operations
