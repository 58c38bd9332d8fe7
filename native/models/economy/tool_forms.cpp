#include "native/models/economy/tool_forms.h"

#include "native/base/crypto.h"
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

// One schema with branches at its top makes Anthropic refuse the whole request.
void flattenBranches(Json& schema) {
  Json properties = schema["properties"].isObject() ? Json(schema["properties"]) : Json::object();
  for (const std::string_view keyword : {"allOf", "anyOf", "oneOf"}) {
    const Json branches = schema.take(keyword);
    for (const JsonView branch : branches.items()) {
      for (const auto [name, property] : branch["properties"].members()) {
        if (!properties[name].exists()) properties.add(name, property);
      }
    }
  }
  schema.set("type", "object").set("properties", std::move(properties));
}

}  // namespace

std::string providerName(std::string_view name) {
  if (name.size() <= maxProviderNameLength && isPlainName(name)) return std::string(name);
  std::string plain(name.substr(0, maxProviderNameLength - nameDigestLength - 1));
  std::ranges::replace_if(plain, [](char character) { return !isPlainName({&character, 1}); }, '_');
  return plain + "_" + digest(name).substr(0, nameDigestLength);
}

Tool providerForm(Tool tool, bool isTerse) {
  Json schema = Json::literal(tool.inputSchema);
  if (isTerse) schema = terseSchema(schema);
  flattenBranches(schema);
  schema.take("$schema");
  tool.name = providerName(tool.name);
  tool.inputSchema = schema.dump();
  return tool;
}

}  // namespace mcpstack::models
