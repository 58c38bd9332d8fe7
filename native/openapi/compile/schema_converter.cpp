#include "native/openapi/compile/schema_converter.h"

#include <format>

#include "native/openapi/compile/portable_pattern.h"
#include "native/openapi/compile/tool_names.h"
#include "native/openapi/compile/value_keywords.h"
#include "native/openapi/syntax.h"
#include "shared/core/codec.h"
#include "shared/core/text.h"

namespace mcpstack::openapi {
namespace {

// Returns the same schema, but also accepting null.
Json orNull(Json schema) {
  const bool isComposed = schema["$ref"].exists() || schema["allOf"].exists() || schema["oneOf"].exists();
  if (!isComposed && schema["anyOf"].exists() && !schema["type"].exists()) {
    Json branches = schema.take("anyOf");
    schema.add("anyOf", std::move(branches.push(typeSchema("null"))));
    return schema;
  }
  Json branches = Json::array();
  branches.push(std::move(schema)).push(typeSchema("null"));
  return Json::object({{"anyOf", std::move(branches)}});
}

bool isComposition(JsonView schema) {
  return schema["$ref"].exists() || schema["allOf"].exists() || schema["anyOf"].exists();
}

// Whether the schema only points to another, and at most comments on it.
bool isWrapper(JsonView schema) {
  if (schema["$ref"].isString() == (schema["allOf"].size() == 1)) return false;
  return std::ranges::all_of(schema.members(), [](const auto& member) {
    const auto& [keyword, value] = member;
    return keyword.starts_with("x-") || (keyword == "allOf" && value.size() == 1) ||
           isOneOf(keyword, {"$ref", "description", "title", "nullable", "example", "examples"});
  });
}

}  // namespace

std::string descriptionOf(JsonView node) {
  constexpr std::size_t longest = 1000;
  return shorten(trim(node["description"].string()), longest);
}

bool SchemaConverter::isResponseOnly(JsonView property) {
  if (property["readOnly"].exists()) return isTrue(property["readOnly"]);
  // A broken reference is reported when the property is converted.
  const JsonView target = property["allOf"].size() == 1 ? property["allOf"].at(0) : property;
  return isTrue(document_.follow(target).value_or(JsonView())["readOnly"]);
}

Result<SchemaConverter::Names> SchemaConverter::responseOnlyNames(JsonView schema) {
  Names names;
  for (const JsonView part : TRY(document_.partsOf(schema))) {
    TRY(document_.spend(part["properties"].size()));
    for (const auto [name, property] : part["properties"].members()) {
      if (isResponseOnly(property)) names.insert(name);
    }
  }
  return names;
}

Result<bool> SchemaConverter::hasAlternative(JsonView schema, std::string_view pointer) {
  TRY(document_.spendOn(schema));
  for (const std::string_view keyword : {"oneOf", "anyOf"}) {
    for (const JsonView branch : schema[keyword].items()) {
      if (!branch["$ref"].isString()) continue;
      if (TRY(document_.resolve(branch["$ref"].string()))->pointer == pointer) return true;
    }
  }
  return false;
}

Result<> SchemaConverter::addReference(Json& converted, JsonView schema, const Scope& scope) {
  if (!schema["$ref"].isString()) return {};
  TRY(document_.follow(schema));
  const Document::Target* target = TRY(document_.resolve(schema["$ref"].string()));

  // A schema whose alternatives extend it, as Cat and Dog extend Pet, would send a validator into a loop.
  bool asBase = false;
  if (scope.owner != nullptr) {
    if (target->pointer == scope.owner->target->pointer) return {};
    asBase = TRY(hasAlternative(target->value, scope.owner->target->pointer));
  }
  const bool asPart = scope.isPart && !target->value["additionalProperties"].boolean(true);
  const std::string variant = std::string(asBase ? ".base" : "") + (asPart ? ".part" : "");
  const auto [entry, isNew] = definitions_.try_emplace(variant + target->pointer);
  Definition& definition = entry->second;
  if (isNew) definition = {definitionName(target->pointer) + variant, target, asBase, asPart};
  scope.uses.push_back(&definition);
  converted.add("$ref", "#/$defs/" + definition.name);
  return {};
}

Result<> SchemaConverter::addProperties(Json& converted, JsonView schema, const Scope& scope) {
  Names seen;
  Names leftOut;
  Json properties = Json::object();
  for (const auto [name, property] : schema["properties"].members()) {
    TRY(document_.spend(1, name.size()));
    if (!seen.insert(name).second) continue;
    if (isResponseOnly(property)) {
      leftOut.insert(name);
    } else {
      properties.add(name, TRY(convert(property, scope.nested())));
    }
  }
  if (properties.size() > 0) converted.add("properties", std::move(properties));

  Json required = Json::array();
  for (const JsonView name : schema["required"].items()) {
    TRY(document_.spend(1, name.string().size()));
    if (scope.responseOnly != nullptr && scope.responseOnly->contains(name.string())) continue;
    if (name.isString() && leftOut.insert(name.string()).second) required.push(name);
  }
  if (required.size() > 0) converted.add("required", std::move(required));
  return addOtherProperties(converted, schema, scope);
}

Result<> SchemaConverter::addOtherProperties(Json& converted, JsonView schema, const Scope& scope) {
  Json patterns = Json::object();
  for (const auto [written, property] : schema["patternProperties"].members()) {
    const auto pattern = portablePattern(written);
    // If a pattern has to be dropped, additionalProperties is too, since it would refuse what the pattern
    // matched.
    if (!pattern) return {};
    patterns.add(*pattern, TRY(convert(property, scope.nested())));
  }
  if (patterns.size() > 0) converted.add("patternProperties", std::move(patterns));

  // A closed part of an `allOf` would refuse the other parts' properties, which no author intends.
  const JsonView others = schema["additionalProperties"];
  if (others.isObject() || (others.isBool() && !others.boolean() && !scope.isPart)) {
    converted.add("additionalProperties", TRY(convert(others, scope.nested())));
  }
  return {};
}

Result<> SchemaConverter::addItems(Json& converted, JsonView schema, const Scope& scope) {
  if (schema["prefixItems"].at(0).exists()) {
    converted.add("prefixItems", TRY(convertAll(schema["prefixItems"], scope.nested())));
  }
  const JsonView items = schema["items"];
  if (items.at(0).exists()) {
    // Specs that list item schemas mean "any of these" more often than a tuple.
    converted.add("items", Json::object({{"anyOf", TRY(convertAll(items, scope.nested()))}}));
  } else if (items.isObject() || items.isBool()) {
    converted.add("items", TRY(convert(items, scope.nested())));
  } else if (declaresType(schema, "array")) {
    // Some model providers refuse an array without `items`.
    converted.add("items", Json::object());
  }
  return {};
}

Result<Json> SchemaConverter::convertAll(JsonView schemas, const Scope& scope) {
  Json converted = Json::array();
  for (const JsonView schema : schemas.items()) {
    converted.push(TRY(convert(schema, scope)));
  }
  return converted;
}

Result<Json> SchemaConverter::convert(JsonView schema, const Scope& scope, bool withAlternatives) {
  if (schema.isBool()) return Json(schema);
  const std::string description = scope.describe ? descriptionOf(schema) : "";
  Json converted = valueKeywords(schema);
  const bool hasLongValues =
      converted["enum"].exists() || converted["default"].exists() || converted["const"].exists();
  TRY(document_.spendOn(schema));
  TRY(document_.spend(0, description.size() + (hasLongValues ? converted.dump().size() : 0)));

  Scope whole = scope;
  Names responseOnly;
  const bool hasParts = schema["allOf"].at(0).exists();
  const bool addsToParts = schema["allOf"].size() > 1 || schema["properties"].exists() ||
                           schema["required"].isArray() || schema["additionalProperties"].exists();
  if (hasParts && addsToParts && scope.responseOnly == nullptr) {
    whole.isPart = true;
    responseOnly = TRY(responseOnlyNames(schema));
    whole.responseOnly = &responseOnly;
  }
  TRY(addReference(converted, schema, scope));
  TRY(addProperties(converted, schema, whole));
  TRY(addItems(converted, schema, scope));
  if (hasParts) converted.add("allOf", TRY(convertAll(schema["allOf"], whole)));

  // Real alternatives overlap, so `oneOf` becomes `anyOf` unless that keyword is taken.
  for (const std::string_view keyword : {"anyOf", "oneOf"}) {
    if (!withAlternatives || !schema[keyword].at(0).exists()) continue;
    converted.add(converted["anyOf"].exists() ? "oneOf" : "anyOf", TRY(convertAll(schema[keyword], scope)));
  }
  if (isNullable(schema) && isComposition(converted)) converted = orNull(std::move(converted));
  if (!description.empty()) converted.add("description", description);
  return converted;
}

Result<Json> SchemaConverter::argument(JsonView schema) {
  constexpr int deepestWrapping = 8;
  std::string description;
  bool nullable = false;
  Definition owner;
  for (int depth = 0; depth < deepestWrapping && isWrapper(schema); ++depth) {
    TRY(document_.spendOn(schema));
    if (description.empty()) description = descriptionOf(schema);
    nullable = nullable || isNullable(schema);
    if (schema["$ref"].isString()) {
      owner.target = TRY(document_.resolve(schema["$ref"].string()));
      schema = owner.target->value;
    } else {
      schema = schema["allOf"].at(0);
    }
  }
  Json converted = TRY(convert(schema, {toolUses_, true, owner.target != nullptr ? &owner : nullptr}));
  // MCP wants an object for each argument's schema.
  if (converted.isBool()) converted = Json::object();
  if (nullable && !isNullable(schema)) converted = orNull(std::move(converted));
  if (!description.empty()) converted.set("description", description);
  return converted;
}

Result<std::string_view> SchemaConverter::textOf(Definition& definition, bool describe) {
  std::optional<Result<std::string>>& text = describe ? definition.described : definition.bare;
  if (!text) {
    definition.uses.clear();
    const Scope scope{definition.uses, describe, &definition, definition.asPart};
    text = convert(definition.target->value, scope, !definition.asBase).transform(&JsonView::dump);
  }
  if (!*text) return std::unexpected(text->error());
  return **text;
}

Result<std::string> SchemaConverter::finishTool(JsonView inputSchema) {
  std::string definitions;
  std::unordered_set<const Definition*> written;
  for (std::size_t next = 0; next < toolUses_.size(); ++next) {
    Definition& definition = *toolUses_[next];
    if (!written.insert(&definition).second) continue;

    std::string_view text = TRY(textOf(definition, true));
    if (definitions.size() + text.size() > definitionBytes_ / 2) text = TRY(textOf(definition, false));
    if (definitions.size() + text.size() > definitionBytes_) {
      text = "{}";
    } else {
      toolUses_.insert(toolUses_.end(), definition.uses.begin(), definition.uses.end());
    }
    definitions += std::format(R"({}"{}":{})", definitions.empty() ? "" : ",", definition.name, text);
  }

  std::string text = inputSchema.dump();
  if (!definitions.empty()) text.insert(text.size() - 1, R"(,"$defs":{)" + definitions + "}");
  TRY(document_.spend(0, text.size()));
  return text;
}

}  // namespace mcpstack::openapi
