// This file reads a tool's parameters from its JSON Schema.
#include <algorithm>

#include "native/planner/app/records.h"
#include "native/planner/app/tool_info.h"
#include "shared/core/text.h"

namespace mcpstack::planner::app {
namespace {

using Type = Parameter::Type;

constexpr std::string_view idEndings = "id ids uuid sku key code ref reference slug number";

// A page writes its own schemas, and through references a short one can declare millions of things. Whatever
// exceeds these limits is not read, so the planner leaves it out of its calls.
constexpr std::size_t maxParameters = 32;
constexpr std::size_t maxChoices = 500;
constexpr std::size_t maxMembers = 256;
constexpr std::size_t maxBranches = 4;
constexpr std::size_t maxNameWords = 6;
constexpr std::size_t longestName = 200;
constexpr std::size_t longestDescription = 500;

// The last words of a name say most about it.
std::vector<std::string> lastWords(std::vector<std::string> words) {
  if (words.size() > maxNameWords) words.erase(words.begin(), words.end() - maxNameWords);
  return words;
}

Stems stemsOfDescription(std::string_view description) {
  const std::vector<std::string> stems = stemsOf(description.substr(0, longestDescription));
  return {stems.begin(), stems.end()};
}

// Returns the target of a reference, or the first branch of a union that is not null.
JsonView innerSchema(JsonView schema, JsonView document) {
  if (schema["type"].exists() || schema["enum"].exists()) return {};
  const std::string_view reference = schema["$ref"].string();
  if (reference.starts_with('#') && reference.size() <= longestName)
    return document.pointer(reference.substr(1));
  for (const std::string_view keyword : {"anyOf", "oneOf", "allOf"}) {
    for (const JsonView branch : schema[keyword].items() | std::views::take(maxBranches)) {
      if (branch.size() <= maxMembers && branch["type"].string() != "null") return branch;
    }
  }
  return {};
}

JsonView plainSchema(JsonView schema, JsonView document) {
  constexpr int maxHops = 4;
  for (int hop = 0; schema.size() <= maxMembers; ++hop) {
    const JsonView inner = hop < maxHops ? innerSchema(schema, document) : JsonView();
    if (!inner.exists()) return schema;
    schema = inner;
  }
  return {};
}

std::string_view typeNameOf(JsonView schema) {
  for (const JsonView type : schema["type"].items() | std::views::take(maxBranches)) {
    if (type.string() != "null") return type.string();
  }
  return schema["type"].string("string");
}

std::string exampleIdIn(JsonView schema) {
  for (const JsonView example : {schema["example"], schema["examples"].at(0)}) {
    if (example.string().size() <= longestName && looksLikeId(example.string())) return example.copyString();
  }
  for (std::string_view word : split(schema["description"].string().substr(0, longestDescription), ' ')) {
    word = word.substr(0, word.find_last_not_of(".,;)\"'`") + 1);
    word.remove_prefix(std::min(word.size(), word.find_first_not_of("(\"'`")));
    if (looksLikeId(word)) return std::string(word);
  }
  return "";
}

Type parameterType(const Parameter& parameter, JsonView schema) {
  const std::string_view type = typeNameOf(schema);
  const std::string_view format = schema["format"].string();
  const std::string last = parameter.words.empty() ? "" : parameter.words.back();
  if (!parameter.choices.empty()) return Type::choice;
  if (type == "boolean") return Type::flag;
  if (type == "object" || type == "array") return Type::other;
  if (among(last, idEndings) || format == "uuid") return Type::id;
  if (parameter.isNumeric) return Type::number;
  if (format == "email" || last == "email") return Type::email;
  if (format == "uri" || last == "url") return Type::url;
  if (format == "date-time") return Type::dateTime;
  if (format == "date" || among(last, "date day due")) return Type::date;
  if (format == "time" || last == "time") return Type::time;
  return Type::text;
}

// A member of a schema's `properties`.
struct Property {
  std::string_view name;
  std::string_view parent;
  bool required = false;
  JsonView declared;
};

// If there are too many properties, optional ones are dropped first.
std::vector<Property> withinLimit(std::vector<Property> properties) {
  if (properties.size() <= maxParameters) return properties;
  std::ranges::stable_partition(properties, &Property::required);
  properties.resize(maxParameters);
  return properties;
}

std::vector<Property> propertiesOf(JsonView object, const Property& parent) {
  std::set<std::string_view> required;
  for (const JsonView name : object["required"].items() | std::views::take(maxMembers)) {
    if (parent.required) required.insert(name.string().substr(0, longestName));
  }
  std::vector<Property> properties;
  for (const auto [name, declared] : object["properties"].members() | std::views::take(maxMembers)) {
    if (name.size() < longestName && declared.size() <= maxMembers) {
      properties.push_back({name, parent.name, required.contains(name), declared});
    }
  }
  return withinLimit(std::move(properties));
}

// Returns the tool's arguments, with each object replaced by its members.
std::vector<Property> argumentsOf(JsonView schema) {
  std::vector<Property> all;
  for (const Property& outer : propertiesOf(schema, {.required = true})) {
    const std::vector<Property> members = propertiesOf(plainSchema(outer.declared, schema), outer);
    if (members.empty()) all.push_back(outer);
    all.insert(all.end(), members.begin(), members.end());
  }
  return withinLimit(std::move(all));
}

Parameter readParameter(const ToolInfo& info, const Property& property, std::size_t& choicesLeft) {
  const std::string_view name = property.name;
  Parameter parameter{.name = std::string(name),
                      .parent = std::string(property.parent),
                      .required = property.required,
                      .words = lastWords(nameWords(name)),
                      .squashedName = squash(name),
                      .stems = lastWords(stemsOf(name)),
                      .descriptionStems = stemsOfDescription(property.declared["description"].string()),
                      .example = exampleIdIn(property.declared)};
  JsonView schema = plainSchema(property.declared, info.schema);
  parameter.isList = typeNameOf(schema) == "array";
  if (parameter.isList) schema = plainSchema(schema["items"], info.schema);
  parameter.isNumeric = among(typeNameOf(schema), "number integer");
  for (const JsonView choice : schema["enum"].items() | std::views::take(choicesLeft)) {
    --choicesLeft;
    const bool canBeTyped = !choice.isNull() && choice.size() == 0 && choice.string().size() <= longestName;
    if (canBeTyped) parameter.choices.push_back({choice, stemOf(squash(choice.asText()))});
  }
  parameter.type = parameterType(parameter, schema);
  // The code of a thing that is being created is free text, since the user chooses it.
  const bool isInvented = info.action == Action::create && among(name, "code key slug");
  if (isInvented && parameter.type == Type::id) parameter.type = Type::text;
  if (parameter.type == Type::id) {
    if (parameter.stems.size() > 1 || (!parameter.stems.empty() && parameter.stems.back() == "ids")) {
      parameter.stems.pop_back();
    }
    if (parameter.stems.empty() && !info.nouns.empty()) parameter.stems = {info.nouns.front()};
  }
  return parameter;
}

}  // namespace

void readDetails(ToolInfo& info) {
  info.schema = Json::parse(info.tool->inputSchema).value_or(Json::object());
  info.descriptionStems = stemsOfDescription(info.tool->description);
  std::size_t choicesLeft = maxChoices;
  for (const Property& property : argumentsOf(info.schema)) {
    info.parameters.push_back(readParameter(info, property, choicesLeft));
  }
}

}  // namespace mcpstack::planner::app
