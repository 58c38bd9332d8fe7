#include "native/models/prompt/tool_schemas.h"

#include "native/base/crypto.h"
#include "native/models/prompt/meta_tools.h"
#include "native/tools/argument_name.h"
#include "shared/core/text.h"

namespace mcpstack::models {
namespace {

constexpr std::size_t maxProviderNameLength = 64;
constexpr std::size_t nameDigestLength = 8;

Json terseSchema(JsonView schema) {
  constexpr std::string_view bounds[] = {
      "additionalProperties", "minLength", "maxLength", "minItems", "maxItems", "minimum"};
  Json terse = Json::object();
  for (const auto [keyword, value] : schema.members()) {
    if (keyword == "properties") {
      Json properties = Json::object();
      for (const auto [name, property] : value.members()) {
        Json shortened = terseSchema(property);
        if (name.ends_with("Id") || property["enum"].exists()) shortened.take("description");
        properties.add(name, std::move(shortened));
      }
      terse.add(keyword, std::move(properties));
    } else if (keyword == "items") {
      terse.add(keyword, terseSchema(value));
    } else if (!std::ranges::contains(bounds, keyword) && value != Json::array()) {
      terse.add(keyword, value);
    }
  }
  return terse;
}

bool hasLookaround(std::string_view pattern) {
  return pattern.contains("(?=") || pattern.contains("(?!") || pattern.contains("(?<=") ||
         pattern.contains("(?<!");
}

// Drops propertyNames and patterns with lookaround, for which OpenAI refuses a whole request. The tool still
// checks them.
Json portableSchema(JsonView schema) {
  constexpr std::string_view schemasByName[] = {"properties", "$defs", "definitions"};
  constexpr std::string_view plainValues[] = {"const", "default", "enum", "example", "examples"};
  if (schema.isArray()) {
    Json list = Json::array();
    for (const JsonView item : schema.items()) {
      list.push(portableSchema(item));
    }
    return list;
  }
  if (!schema.isObject()) return schema;

  Json portable = Json::object();
  for (const auto [keyword, value] : schema.members()) {
    if (std::ranges::contains(schemasByName, keyword)) {
      Json named = Json::object();
      for (const auto [name, member] : value.members()) {
        named.add(name, portableSchema(member));
      }
      portable.add(keyword, std::move(named));
    } else if (std::ranges::contains(plainValues, keyword)) {
      portable.add(keyword, value);
    } else if (keyword != "propertyNames" && (keyword != "pattern" || !hasLookaround(value.string()))) {
      portable.add(keyword, portableSchema(value));
    }
  }
  return portable;
}

// Returns the schema that a local reference leads to, or else the schema itself.
JsonView followReference(JsonView schema, JsonView root) {
  const std::string_view reference = schema["$ref"].string();
  return reference.starts_with("#/") ? root.pointer(reference.substr(1)) : schema;
}

// Inlines a top-level $ref, since providers expect an object's properties at the top of its schema.
void inlineTopReference(Json& schema) {
  if (!schema["$ref"].exists()) return;
  const Json target = followReference(schema, schema);
  schema.take("$ref");
  for (const auto [keyword, value] : target.members()) {
    if (keyword != "$ref" && !schema[keyword].exists()) schema.add(keyword, value);
  }
}

// Merges top-level allOf, anyOf and oneOf branches, since Anthropic refuses a whole request over one of them.
void flattenBranches(Json& schema) {
  Json properties = schema["properties"].isObject() ? Json(schema["properties"]) : Json::object();
  for (const std::string_view keyword : {"allOf", "anyOf", "oneOf"}) {
    const Json branches = schema.take(keyword);
    for (const JsonView branch : branches.items()) {
      for (const auto [name, property] : followReference(branch, schema)["properties"].members()) {
        if (!properties[name].exists()) properties.add(name, property);
      }
    }
  }
  schema.set("type", "object").set("properties", std::move(properties));
}

}  // namespace

std::string providerName(std::string_view name) {
  // Gemini wants a letter or an underscore first.
  const bool startsWell = !name.empty() && !isDigit(name.front()) && name.front() != '-';
  if (startsWell && name.size() <= maxProviderNameLength && isPlainName(name) && !isMetaTool(name)) {
    return std::string(name);
  }
  std::string plain = (startsWell ? "" : "_") + std::string(name);
  plain.resize(std::min(plain.size(), maxProviderNameLength - nameDigestLength - 1));
  std::ranges::replace_if(plain, [](char character) { return !isPlainName({&character, 1}); }, '_');
  return plain + "_" + digest(name).substr(0, nameDigestLength);
}

Json schemaForModel(const Tool& tool, bool isTerse) {
  Json schema = Json::literal(tool.inputSchema);
  if (isTerse) schema = terseSchema(schema);
  schema.take("$schema");
  return schema;
}

Tool portableTool(Tool tool, bool isTerse) {
  Json schema = portableSchema(schemaForModel(tool, isTerse));
  inlineTopReference(schema);
  flattenBranches(schema);
  tool.name = providerName(tool.name);
  tool.inputSchema = schema.dump();
  return tool;
}

bool hasPortableArguments(const Tool& tool) {
  const Json schema = Json::literal(portableTool(tool, false).inputSchema);
  return std::ranges::all_of(schema["properties"].members() | std::views::keys, isPortableArgumentName);
}

}  // namespace mcpstack::models
