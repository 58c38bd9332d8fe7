#include <format>

#include "native/openapi/compile/portable_pattern.h"
#include "tests/native/openapi/support.h"

namespace mcpstack::openapi {
namespace {

Operation takingValue(const std::string& schema, const std::string& components = "") {
  return postOf("application/json", "{schema: {properties: {value: " + schema + "}}}",
                "components: {schemas: {" + components + "}}");
}

std::string convertedSchema(const std::string& schema) {
  return Json::literal(takingValue(schema).tool.inputSchema)["properties"]["value"].dump();
}

TEST(Schema, BecomesDraft2020) {
  EXPECT_EQ(convertedSchema("{type: string, enum: [a], nullable: true, example: a, x-tag: 1}"),
            R"({"type":["string","null"],"enum":["a",null]})");
  EXPECT_EQ(convertedSchema("{minimum: 1, exclusiveMinimum: true, maximum: 5, exclusiveMaximum: false}"),
            R"({"exclusiveMinimum":1,"maximum":5})");
  EXPECT_EQ(convertedSchema("{oneOf: [{type: string}], nullable: true}"),
            R"({"anyOf":[{"type":"string"},{"type":"null"}]})");
}

TEST(Schema, RepairsOrDropsSlips) {
  EXPECT_EQ(convertedSchema("{type: Int, enum: ['1', x], minimum: '0', multipleOf: 0, required: true}"),
            R"({"type":"integer","enum":[1],"minimum":0})");
  EXPECT_EQ(convertedSchema("{type: array, enum: [], allOf: [], minItems: -1}"),
            R"({"type":"array","items":{}})");
  EXPECT_EQ(convertedSchema("{type: moment, pattern: '(?i)x'}"), "{}");
}

TEST(Schema, FollowsRecursionAndLeavesOutResponseProperties) {
  const Operation operation = takingValue("{$ref: '#/components/schemas/Node'}", R"(
    Node: {required: [id, name], properties: {id: {readOnly: true}, name: {type: string},
                                              next: {$ref: '#/components/schemas/Node'}}},
    Unused: {type: string})");
  EXPECT_EQ(
      Json::literal(operation.tool.inputSchema)["$defs"].dump(),
      R"({"Node":{"properties":{"name":{"type":"string"},"next":{"$ref":"#/$defs/Node"}},"required":["name"]}})");
  EXPECT_THAT(failureOf(operation, R"({"value": {"name": "a", "next": {"name": 1}}})"),
              HasSubstr("value.next.name"));
}

TEST(Schema, AcceptsAlternativesThatExtendTheirParent) {
  const Operation operation = takingValue("{$ref: '#/components/schemas/Pet'}", R"(
    Pet: {required: [name], oneOf: [{$ref: '#/components/schemas/Cat'}, {$ref: '#/components/schemas/Dog'}]},
    Cat: {allOf: [{$ref: '#/components/schemas/Pet'}, {required: [lives]}]},
    Dog: {allOf: [{$ref: '#/components/schemas/Pet'}, {required: [breed]}]})");
  EXPECT_THAT(operation.tool.inputSchema, HasSubstr(R"("Pet.base":{"required":["name"]})"));
  EXPECT_EQ(failureOf(operation, R"({"value": {"name": "Rex", "breed": "pug"}})"), "accepted");
  EXPECT_THAT(failureOf(operation, R"({"value": {"name": "Rex"}})"), HasSubstr("lives"));
}

TEST(Schema, PartsOfAllOfDoNotContradictEachOther) {
  const Operation operation = takingValue(
      R"({required: [id], allOf: [
    {$ref: '#/components/schemas/Base'}, {additionalProperties: false, properties: {b: {}}}]})",
      "Base: {additionalProperties: false, properties: {id: {readOnly: true}, a: {type: integer}}}");
  EXPECT_EQ(failureOf(operation, R"({"value": {"a": 1, "b": 2}})"), "accepted");
  EXPECT_THAT(failureOf(operation, R"({"value": {"a": "one"}})"), HasSubstr("integer"));
}

TEST(Schema, KeepsDefinitionsWithinTheirBound) {
  std::string chain = "S5000: {}";
  for (int index = 0; index < 5000; ++index) {
    chain += std::format(", S{}: {{properties: {{next: {{$ref: '#/components/schemas/S{}'}}}}}}", index,
                         index + 1);
  }
  const Operation operation = takingValue("{$ref: '#/components/schemas/S0'}", chain);
  EXPECT_LT(operation.tool.inputSchema.size(), 70'000);
  EXPECT_THAT(operation.tool.inputSchema, testing::EndsWith(R"(":{}}})"));
}

TEST(Pattern, KeepsWhatJavaScriptCompiles) {
  for (const char* pattern : {R"(^[a-z0-9_-]{1,64}$)", R"(^(?:\d+\.)*?(?!x)[\x20-\u007e]\/$)", "a{2,}|"}) {
    EXPECT_EQ(portablePattern(pattern), pattern);
  }
  EXPECT_EQ(portablePattern(R"([\w-.]\_\-)"), R"([\w\-.]_-)");
  for (const char* pattern : {"(?P<x>a)", R"(\Aa\z)", R"(\p{Alpha})", "a++", "[z-a]", "(a", "a)", "*", "[a",
                              "a{2,1}", "[[:alpha:]]", "{id}", "\\", "(?=a)*"}) {
    EXPECT_EQ(portablePattern(pattern), std::nullopt) << pattern;
  }
}

}  // namespace
}  // namespace mcpstack::openapi
