#include "native/openapi/compile/value_keywords.h"

#include <vector>

#include "native/openapi/compile/portable_pattern.h"
#include "native/openapi/syntax.h"
#include "shared/core/text.h"

namespace mcpstack::openapi {
namespace {

using Types = std::vector<std::string_view>;

std::optional<std::string_view> standardType(JsonView written) {
  // YAML reads `type: null` without quotes as a null value.
  if (written.isNull()) return "null";
  const std::string name = lowercase(written.string());
  if (isOneOf(name, {"string", "file"})) return "string";
  if (isOneOf(name, {"integer", "int", "long"})) return "integer";
  if (isOneOf(name, {"number", "float", "double"})) return "number";
  if (isOneOf(name, {"boolean", "bool"})) return "boolean";
  for (const std::string_view type : {"array", "object", "null"}) {
    if (name == type) return type;
  }
  return std::nullopt;
}

// Returns the types that the schema allows, or none if it allows any.
Types typesOf(JsonView schema) {
  const JsonView written = schema["type"];
  if (!written.isArray()) {
    const auto type = standardType(written);
    return type ? Types{*type} : Types{};
  }
  Types types;
  for (const JsonView name : written.items()) {
    const auto type = standardType(name);
    if (!type) return {};
    if (!std::ranges::contains(types, *type)) types.push_back(*type);
  }
  return types;
}

bool fitsTypes(JsonView value, const Types& types) {
  const auto allows = [&](std::string_view type) {
    return types.empty() || std::ranges::contains(types, type);
  };
  if (value.isNumber()) return allows("number") || (value.isInteger() && allows("integer"));
  if (value.isString()) return allows("string");
  if (value.isBool()) return allows("boolean");
  if (value.isNull()) return allows("null");
  return allows(value.isArray() ? "array" : "object");
}

// Converts the value to one of the types, since specs quote numbers and forget to quote strings.
std::optional<Json> asTyped(JsonView value, const Types& types) {
  if (!value.exists()) return std::nullopt;
  if (fitsTypes(value, types)) return Json(value);
  Json converted;
  if (value.isNumber() || value.isBool()) converted = value.dump();
  if (value.isString()) {
    const auto integer = parseInteger(value.string());
    converted = integer ? Json(*integer) : Json::parse(value.string()).value_or(Json());
  }
  if (converted.isNull() || !fitsTypes(converted, types)) return std::nullopt;
  return converted;
}

std::optional<Json> asNumber(JsonView value) {
  return value.exists() ? asTyped(value, {"number"}) : std::nullopt;
}

void addType(Json& converted, const Types& types) {
  if (types.size() == 1) converted.add("type", types.front());
  if (types.size() <= 1) return;
  Json names = Json::array();
  for (const std::string_view type : types) {
    names.push(type);
  }
  converted.add("type", std::move(names));
}

void addChoices(Json& converted, JsonView schema, const Types& types, bool nullable) {
  Json choices = Json::array();
  for (const JsonView choice : schema["enum"].items()) {
    auto typed = asTyped(choice, types);
    if (typed && !typed->isNull()) choices.push(*std::move(typed));
  }
  if (auto only = asTyped(schema["const"], types)) {
    if (nullable && !only->isNull()) {
      choices = Json::array({*only});
    } else {
      converted.add("const", *std::move(only));
    }
  }
  if (choices.size() == 0) return;
  if (nullable) choices.push(Json());
  converted.add("enum", std::move(choices));
}

// Before 3.1, `exclusiveMinimum: true` changed the meaning of `minimum`.
void addBound(Json& converted, JsonView schema, std::string_view inclusive, std::string_view exclusive) {
  if (auto bound = asNumber(schema[inclusive])) {
    converted.add(isTrue(schema[exclusive]) ? exclusive : inclusive, *std::move(bound));
  }
  if (auto bound = asNumber(schema[exclusive])) converted.add(exclusive, *std::move(bound));
}

void addLimits(Json& converted, JsonView schema) {
  addBound(converted, schema, "minimum", "exclusiveMinimum");
  addBound(converted, schema, "maximum", "exclusiveMaximum");
  if (auto step = asNumber(schema["multipleOf"]); step && step->number() > 0) {
    converted.add("multipleOf", *std::move(step));
  }
  for (const std::string_view keyword :
       {"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties"}) {
    const auto count = asNumber(schema[keyword]);
    if (count && count->isInteger() && count->integer() >= 0) converted.add(keyword, count->integer());
  }
  if (isTrue(schema["uniqueItems"])) converted.add("uniqueItems", true);
  if (const JsonView written = schema["pattern"]; written.isString()) {
    if (const auto pattern = portablePattern(written.string())) converted.add("pattern", *pattern);
  }
}

}  // namespace

bool isNullable(JsonView schema) {
  return isTrue(schema["nullable"]) || isTrue(schema["x-nullable"]);
}

bool isBinary(JsonView schema) {
  if (schema["type"].string() == "file" || schema["format"].string() == "binary") return true;
  const std::string_view media = schema["contentMediaType"].string();
  return !media.empty() && !schema["contentEncoding"].exists() && !isJsonMedia(media) && !isTextMedia(media);
}

bool declaresType(JsonView schema, std::string_view type) {
  return std::ranges::contains(typesOf(schema), type);
}

Json valueKeywords(JsonView schema) {
  Types types = typesOf(schema);
  const bool typedNull = std::ranges::contains(types, "null");
  const bool nullable =
      typedNull || isNullable(schema) || std::ranges::any_of(schema["enum"].items(), &JsonView::isNull);
  if (nullable && !typedNull && !types.empty()) types.emplace_back("null");

  Json converted = Json::object();
  addType(converted, types);
  if (isBinary(schema) || schema["format"].string() == "byte") {
    converted.add("contentEncoding", "base64");
  } else {
    for (const std::string_view keyword : {"format", "contentEncoding"}) {
      constexpr std::size_t longest = 64;
      const std::string_view name = schema[keyword].string();
      if (!name.empty() && name.size() <= longest) converted.add(keyword, name);
    }
  }
  addChoices(converted, schema, types, nullable);
  addLimits(converted, schema);
  if (auto fallback = asTyped(schema["default"], types); fallback && !fallback->isNull()) {
    converted.add("default", *std::move(fallback));
  }
  if (isTrue(schema["deprecated"])) converted.add("deprecated", true);
  return converted;
}

}  // namespace mcpstack::openapi
