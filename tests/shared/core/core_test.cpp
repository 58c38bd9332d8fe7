#include <gmock/gmock.h>

#include "shared/core/codec.h"
#include "shared/core/csv.h"
#include "shared/core/schema.h"
#include "shared/core/text.h"

namespace mcpstack {
namespace {

using testing::HasSubstr;

std::string parseError(std::string_view text) {
  const auto json = Json::parse(text);
  return json ? "" : json.error().message;
}

std::string problem(std::string_view schema, std::string_view value) {
  const auto outcome = validate(Json::parse(schema).value(), Json::parse(value).value());
  return outcome ? "" : outcome.error().message;
}

struct Pet {
  std::string name;
  std::optional<TimeRange> range;
  std::vector<std::int64_t> scores;
  Instant born;
  JSON_FIELDS(name, range, scores, born)
};

TEST(Json, NamesWhereTextIsMalformed) {
  EXPECT_THAT(parseError("{\n  \"a\": nope}"), HasSubstr("line 2, column 9"));
  EXPECT_THAT(parseError("\"\xff\""), HasSubstr("Invalid encoding"));
  EXPECT_THAT(parseError(std::string_view("{}\0{}", 5)), HasSubstr("must not be followed"));
  EXPECT_THAT(parseError(""), HasSubstr("empty"));
}

TEST(Json, RefusesDeepNesting) {
  EXPECT_EQ(parseError(std::string(128, '[') + std::string(128, ']')), "");
  EXPECT_THAT(parseError(std::string(1'000'000, '[')), HasSubstr("more than 128 levels"));
}

TEST(Json, ReadsWrongTypesAsAbsent) {
  const Json json = Json::literal(R"({"a": [1, {"b/c": "x"}]})");
  EXPECT_EQ(json["a"].at(1)["b/c"].string(), "x");
  EXPECT_EQ(json.pointer("/a/1/b~1c").string(), "x");
  EXPECT_FALSE(json["a"]["b"].at(3).exists());
  EXPECT_EQ(json["a"].integer(7), 7);
  EXPECT_TRUE(json["a"].members().empty());
}

TEST(Json, AlwaysWritesValidText) {
  EXPECT_EQ(Json::object({{"k", "a\xff\n"}, {"n", std::nan("")}}).dump(),
            "{\"k\":\"a\uFFFD\\n\",\"n\":null}");
}

TEST(Json, KeepsTheDigitsOfNumbers) {
  const std::string text = R"([1.10,-25000000000000000001,1E+2,{"a":0.1234567890123456789e-7},-0.0,"1.10"])";
  EXPECT_EQ(Json::parse(text)->dump(), text);
  EXPECT_EQ(Json::parse(" 2.50 ")->dump(), "2.50");
  EXPECT_EQ(Json::literal("2.50").number(), 2.5);
  EXPECT_FALSE(Json::literal("2.50").isString());
  EXPECT_TRUE(Json::literal("2.50e1").isInteger());
  EXPECT_FALSE(Json::literal("1.0000000000000000001").isInteger());
}

TEST(Json, TellsApartNumbersThatRoundToOneDouble) {
  EXPECT_NE(Json::literal("25000000000000000001"), Json::literal("25000000000000000002"));
  EXPECT_EQ(Json::literal("25000000000000000000"), Json::literal("0.0250e21"));
  EXPECT_TRUE(Json::literal("-0.10000000000000000002").compareNumber(Json::literal("-0.1")) < 0);
  EXPECT_TRUE(Json::literal("9223372036854775808").compareNumber(Json::literal("9223372036854775807")) > 0);
}

TEST(Json, QuotesOnlyWhatJavaScriptWouldRound) {
  std::string text;
  Json::literal("[9007199254740992,9007199254740993,1e21,0.30000000000000004,1.234567890123456789]")
      .appendTo(text, LongNumbers::quoted);
  EXPECT_EQ(text, R"([9007199254740992,"9007199254740993",1e21,0.30000000000000004,"1.234567890123456789"])");
}

TEST(Json, ComparesValuesAndNotTheirSpelling) {
  const auto same = [](std::string_view left, std::string_view right) {
    const bool equal = Json::literal(left) == Json::literal(right);
    EXPECT_EQ(Json::literal(right) == Json::literal(left), equal) << left;
    return equal;
  };
  EXPECT_TRUE(
      same(R"({"a":1,"b":[{"c":null,"d":"x"}],"e":2})", R"({"a":1.0,"e":2,"b":[{"d":"x","c":null}]})"));
  EXPECT_FALSE(same(R"({"a":1,"b":2})", R"({"b":2,"a":3})"));
  EXPECT_FALSE(same(R"({"a":1,"a":1})", R"({"a":1,"b":1})"));
  EXPECT_FALSE(same("[1,2]", "[2,1]"));
  EXPECT_FALSE(same("[]", "{}"));
  EXPECT_FALSE(same("true", "false"));
  EXPECT_FALSE(same("9007199254740993", "9007199254740992"));
  EXPECT_FALSE(same("-1", "18446744073709551615"));
}

TEST(Codec, RoundTripsARecordThatMatchesItsSchema) {
  const std::string text = R"({"name":"Rex","range":"7d","scores":[1,2],"born":"2024-02-29T01:02:03.450Z"})";
  const Json json = Json::literal(text);
  EXPECT_TRUE(validate(schemaOf<Pet>(), json));
  EXPECT_EQ(toJson(fromJson<Pet>(json)).dump(), text);
  EXPECT_FALSE(toJson(Pet{})["range"].exists());
}

TEST(Codec, LeavesAnOptionalEnumUnsetForAnUnknownName) {
  EXPECT_FALSE(fromJson<Pet>(Json::literal(R"({"range":"1y"})")).range);
  EXPECT_FALSE(fromJson<Pet>(Json::literal(R"({"range":7})")).range);
}

TEST(Schema, NamesTheWrongArgument) {
  const std::string pet = schemaOf<Pet>().dump();
  EXPECT_EQ(problem(pet, "[]"), "The arguments must be an object.");
  EXPECT_EQ(problem(pet, "{}"), R"("name" is required.)");
  EXPECT_EQ(problem(pet, R"({"scores": [1, 2.5]})"), R"("scores[1]" must be an integer.)");
  EXPECT_EQ(problem(pet, R"({"range": "2d"})"), R"("range" must be one of "1h", "24h", "7d", "30d".)");
  EXPECT_EQ(problem(pet, R"({"name": "a", "name": "b"})"), R"("name" is given twice.)");
  EXPECT_THAT(problem(pet, R"({"nmae": ""})"), HasSubstr(R"("nmae" is not a known argument (known: name,)"));
}

TEST(Schema, ChecksBoundsInCharacters) {
  EXPECT_EQ(problem(R"({"maxLength": 2})", R"("éé")"), "");
  EXPECT_THAT(problem(R"({"maxLength": 2})", R"("abc")"), HasSubstr("at most 2 characters"));
  EXPECT_THAT(problem(R"({"exclusiveMinimum": 0})", "0"), HasSubstr("more than 0"));
}

TEST(Schema, FollowsRecursiveReferencesAndSurvivesLoops) {
  constexpr std::string_view tree = R"({"$ref": "#/$defs/node", "$defs": {"node": {"type": "object",
      "properties": {"next": {"anyOf": [{"$ref": "#/$defs/node"}, {"type": "null"}]}}}}})";
  EXPECT_EQ(problem(tree, R"({"next": {"next": null}})"), "");
  EXPECT_THAT(problem(tree, R"({"next": {"next": 3}})"), HasSubstr(R"("next.next" must be an object)"));
  EXPECT_THAT(problem(R"({"anyOf": [{"$ref": "#"}, {"$ref": "#"}]})", "1"), HasSubstr("too complex"));
}

TEST(Schema, RefusesARepeatedKeyWhereverItIs) {
  EXPECT_EQ(problem("{}", R"({"a": [1, {"b": 1, "b": 2}]})"), R"("a[1].b" is given twice.)");
}

TEST(Schema, CountsTheWorkOfEachStep) {
  // A thousand steps are few, but each of these would compare a long list.
  Json choices;
  Json branches;
  for (int index = 0; index < 5000; ++index) {
    choices.push(index);
    if (index < 1000) branches.push(Json::object({{"$ref", "#/list"}}));
  }
  const Json list = Json::object({{"enum", choices}});
  EXPECT_EQ(problem(list.dump(), "4999"), "");
  EXPECT_THAT(problem(Json::object({{"allOf", branches}, {"list", list}}).dump(), "4999"),
              HasSubstr("too complex"));
}

TEST(Schema, TakesVeryWideObjects) {
  Json properties;
  Json names;
  Json arguments;
  for (int index = 0; index < 50'000; ++index) {
    const std::string name = "field" + std::to_string(index);
    properties.add(name, Json::object({{"type", "integer"}}));
    names.push(name);
    arguments.add(name, index);
  }
  const Json schema = Json::object({{"properties", properties}, {"required", names}});
  EXPECT_TRUE(validate(schema, arguments));
  arguments.take("field7");
  EXPECT_EQ(validate(schema, arguments).error().message, R"("field7" is required.)");
}

TEST(Schema, ComparesVeryWideObjectsInAnyOrder) {
  constexpr int width = 200'000;
  Json ascending;
  Json descending;
  for (int index = 0; index < width; ++index) {
    ascending.add(std::to_string(index), true);
    descending.add(std::to_string(width - 1 - index), true);
  }
  const Json schema = Json::object({{"const", ascending}, {"enum", Json::array({ascending})}});
  EXPECT_TRUE(validate(schema, descending));
  EXPECT_THAT(validate(schema, descending.set("0", false)).error().message, HasSubstr("must be {"));
}

TEST(Schema, CountsTheSearchForEachReference) {
  Json definitions;
  Json parts;
  for (int index = 0; index < 3000; ++index) {
    definitions.add(std::to_string(index), true);
    parts.push(Json::object({{"$ref", "#/$defs/" + std::to_string(index)}}));
  }
  EXPECT_THAT(problem(Json::object({{"allOf", parts}, {"$defs", definitions}}).dump(), "1"),
              HasSubstr("too complex"));
}

TEST(Time, ReadsOffsetsAndRefusesImpossibleDates) {
  EXPECT_EQ(formatInstant(parseInstant("2027-01-02T01:30:00.5+02:00").value()), "2027-01-01T23:30:00.500Z");
  EXPECT_EQ(formatInstant(parseInstant("2027-01-02").value()), "2027-01-02T00:00:00.000Z");
  EXPECT_EQ(parseInstant("2027-01-02t00:00:00z"), parseInstant("2027-01-02"));
  for (const char* text : {"2027-02-30", "2027-01-02T01:00:00+24:00", "2027-01-02T25:00:00Z",
                           "2027-01-02T01:00:00", "yesterday", ""}) {
    EXPECT_FALSE(parseInstant(text)) << text;
  }
}

TEST(Text, ShortensBetweenCharacters) {
  EXPECT_EQ(shorten("aéb", 2), "a…");
  EXPECT_EQ(shorten("aéb", 4), "aéb");
}

TEST(Text, RoundTripsAQuery) {
  const QueryParameters parameters{{"a b", "1&2=é+"}, {"c", ""}};
  EXPECT_EQ(parseQuery(formatQuery(parameters)), parameters);
  EXPECT_EQ(percentDecode("100%, %4 and %41"), "100%, %4 and A");
}

TEST(Csv, TextStaysTextInASpreadsheet) {
  EXPECT_EQ(csvRow(Json::array({"", "a \"b\", c", -1.5, "a=b"})), "\"\",\"a \"\"b\"\", c\",-1.5,\"a=b\"\r\n");
  for (const std::string formula : {"=1", "+1", "-1", "@a", " \u00a0=1", "＝1", "\ta", "\ra", "\na"}) {
    EXPECT_EQ(csvRow(Json::array({formula})), "\"'" + formula + "\"\r\n");
  }
}

}  // namespace
}  // namespace mcpstack
