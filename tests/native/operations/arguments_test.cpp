#include "native/operations/framework/arguments.h"

#include "tests/native/operations/installation.h"

namespace mcpstack::operations {
namespace {

struct SampleBase {
  ARGUMENT(std::optional<std::string>, name, {.description = "An optional name."});
  ARGUMENT(std::optional<double>, weight, {.description = "A weight.", .minimum = 0, .maximum = 9});
};

struct SampleArguments : SampleBase {
  ARGUMENT(std::string, name, {.description = "A name.", .minLength = 1, .maxLength = 5});
  ARGUMENT(std::optional<std::string>, key, {.description = "A key.", .secret = true});
  ARGUMENT_LIST(name, weight, key);
};

TEST(ArgumentList, DerivesTheSchemaFromOwnAndInheritedFields) {
  EXPECT_EQ(SampleArguments::argumentList, "name, weight, key");
  EXPECT_EQ(SampleArguments::inputSchema().dump(), Json::literal(R"({
    "type": "object",
    "properties": {
      "name": {"type": "string", "description": "A name.", "minLength": 1, "maxLength": 5},
      "weight": {"type": "number", "description": "A weight.", "minimum": 0, "maximum": 9},
      "key": {"type": "string", "description": "A key.", "writeOnly": true}},
    "required": ["name"],
    "additionalProperties": false})")
                                                       .dump());
}

using Arguments = Installation;

TEST_F(Arguments, LimitsHoldAtTheirEdges) {
  const std::string server = createServer("Pets");
  const auto setTimeout = [&](int milliseconds) {
    return errorOf("mcpstackUpdateMcpServer", {{"serverId", server}, {"timeoutMs", milliseconds}});
  };
  EXPECT_EQ(setTimeout(99), R"(invalid_argument: "timeoutMs" must be at least 100.)");
  EXPECT_EQ(setTimeout(100), "");
  EXPECT_EQ(setTimeout(300'000), "");
  EXPECT_EQ(setTimeout(300'001), R"(invalid_argument: "timeoutMs" must be at most 300000.)");

  EXPECT_EQ(errorOf("mcpstackCreateGateway", {{"name", std::string(100, 'x')}}), "");
  EXPECT_EQ(errorOf("mcpstackCreateGateway", {{"name", std::string(101, 'x')}}),
            R"(invalid_argument: "name" must have at most 100 characters.)");
  EXPECT_EQ(errorOf("mcpstackBulkUpdateMcpServerTools",
                    {{"serverId", server}, {"toolNames", Json::array()}, {"enabled", true}}),
            R"(invalid_argument: "toolNames" must have at least 1 item.)");
}

TEST_F(Arguments, MissingMistypedAndUnknownOnesAreNamed) {
  EXPECT_EQ(errorOf("updateMember", {{"userId", "usr_viewer"}}), R"(invalid_argument: "role" is required.)");
  EXPECT_EQ(errorOf("mcpstackCreateGateway", {{"name", 7}}), R"(invalid_argument: "name" must be a string.)");
  EXPECT_THAT(errorOf("mcpstackCreateGateway", {{"name", "Edge"}, {"color", "red"}}),
              HasSubstr(R"("color" is not a known argument)"));
}

TEST_F(Arguments, ANameIsTrimmedAndMustBeOneLine) {
  EXPECT_EQ(call("mcpstackCreateGateway", {{"name", "  Edge "}})["name"].string(), "Edge");
  EXPECT_EQ(errorOf("mcpstackCreateGateway", {{"name", "  "}}), "invalid_argument: The name is blank.");
  EXPECT_THAT(errorOf("mcpstackCreateGateway", {{"name", "One\nTwo"}}), HasSubstr("must be one line"));
}

TEST_F(Arguments, ASecretIsAcceptedOnlyOverRest) {
  const auto create = [&] {
    return errorOf("mcpstackCreateMcpServer",
                   {{"name", "Pets"},
                    {"openApiSpec", specOf(petRoutes)},
                    {"credential", Json::object({{"kind", "bearer"}, {"value", "a-token"}})}});
  };
  EXPECT_EQ(create(), "");
  via = store::Via::mcp;
  EXPECT_THAT(create(), HasSubstr(R"("credential" is a secret)"));
}

TEST_F(Arguments, ToolsLeaveOutSecretsAndThePreviewDigest) {
  const auto toolTakes = [&](std::string_view name, std::string_view argument) {
    const auto tool = std::ranges::find(registry.tools(), name, &Tool::name);
    return Json::literal(tool->inputSchema)["properties"][argument].exists();
  };
  EXPECT_TRUE(toolTakes("mcpstackCreateMcpServer", "baseUrl"));
  EXPECT_FALSE(toolTakes("mcpstackCreateMcpServer", "credential"));
  EXPECT_TRUE(operationNamed("mcpstackUpdateAgent").inputSchema["properties"]["previewDigest"].exists());
  EXPECT_FALSE(toolTakes("mcpstackUpdateAgent", "previewDigest"));
}

}  // namespace
}  // namespace mcpstack::operations
