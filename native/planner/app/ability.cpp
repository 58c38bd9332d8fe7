#include "native/planner/app/ability.h"

#include <algorithm>

#include "native/planner/common/spelling.h"
#include "shared/core/text.h"

namespace mcpstack::planner::app {
namespace {

using Type = Parameter::Type;

constexpr std::string_view idEndings = "id ids uuid sku key code ref reference slug number";

// A page writes its own schemas, and through references a short one can declare millions of things. What is
// past these is not read, so the planner leaves it out of its calls.
constexpr std::size_t mostParametersOfTool = 64;
constexpr std::size_t longestText = 1000;
struct Allowance {
  std::size_t parameters = 5000;
  std::size_t choices = 10'000;
};

// Follows references, and takes the first branch of a union that is not null.
JsonView plainSchema(JsonView schema, JsonView document) {
  constexpr int mostHops = 8;
  for (int hop = 0; hop < mostHops && !schema["type"].exists() && !schema["enum"].exists(); ++hop) {
    JsonView next;
    if (schema["$ref"].string().starts_with('#')) next = document.pointer(schema["$ref"].string().substr(1));
    for (const std::string_view keyword : {"anyOf", "oneOf", "allOf"}) {
      for (const JsonView branch : schema[keyword].items()) {
        if (!next.exists() && branch["type"].string() != "null") next = branch;
      }
    }
    if (!next.exists()) break;
    schema = next;
  }
  return schema;
}

std::string_view typeNameOf(JsonView schema) {
  for (const JsonView type : schema["type"].items()) {
    if (type.string() != "null") return type.string();
  }
  return schema["type"].string("string");
}

std::string exampleIdIn(JsonView schema) {
  for (const JsonView example : {schema["example"], schema["examples"].at(0)}) {
    if (looksLikeId(example.string())) return example.copyString();
  }
  for (std::string_view word : split(schema["description"].string().substr(0, longestText), ' ')) {
    word = word.substr(0, word.find_last_not_of(".,;)\"'`") + 1);
    word.remove_prefix(std::min(word.size(), word.find_first_not_of("(\"'`")));
    if (looksLikeId(word)) return std::string(word);
  }
  return "";
}

Type parameterType(const Parameter& parameter, JsonView schema) {
  const std::string_view type = typeNameOf(schema);
  const std::string_view format = schema["format"].string();
  const std::vector<std::string> words = nameWords(parameter.name);
  const std::string last = words.empty() ? "" : words.back();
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

Parameter readParameter(const Ability& ability, std::string_view name, JsonView declared, Allowance& left) {
  Parameter parameter{.name = std::string(name), .roots = rootsOf(name), .example = exampleIdIn(declared)};
  parameter.descriptionRoots = rootsOf(declared["description"].string().substr(0, longestText));
  JsonView schema = plainSchema(declared, ability.schema);
  parameter.isList = typeNameOf(schema) == "array";
  if (parameter.isList) schema = plainSchema(schema["items"], ability.schema);
  parameter.isNumeric = among(typeNameOf(schema), "number integer");
  for (const JsonView choice : schema["enum"].items() | std::views::take(left.choices)) {
    --left.choices;
    const bool canBeTyped = !choice.isNull() && choice.size() == 0 && choice.string().size() <= longestText;
    if (canBeTyped) parameter.choices.emplace_back(choice);
  }
  parameter.type = parameterType(parameter, schema);
  // The code of a thing that is being made is the user's to choose.
  const bool isInvented = ability.action == Action::create && among(name, "code key slug");
  if (isInvented && parameter.type == Type::id) parameter.type = Type::text;
  if (parameter.type == Type::id) {
    if (parameter.roots.size() > 1 || (!parameter.roots.empty() && parameter.roots.back() == "ids")) {
      parameter.roots.pop_back();
    }
    if (parameter.roots.empty() && !ability.nouns.empty()) parameter.roots = {ability.nouns.front()};
  }
  return parameter;
}

void addParameters(Ability& ability, JsonView object, std::string_view parent, bool isNeeded,
                   Allowance& left) {
  for (const auto [name, declared] :
       object["properties"].members() | std::views::take(mostParametersOfTool)) {
    if (left.parameters == 0 || ability.parameters.size() == mostParametersOfTool) return;
    --left.parameters;
    if (name.size() > longestText) continue;
    const bool required = isNeeded && std::ranges::contains(object["required"].items(), name,
                                                            [](JsonView each) { return each.string(); });
    const JsonView schema = plainSchema(declared, ability.schema);
    if (parent.empty() && schema["properties"].size() > 0) {
      addParameters(ability, schema, name, required, left);
      continue;
    }
    Parameter parameter = readParameter(ability, name, declared, left);
    parameter.parent = parent;
    parameter.required = required;
    ability.parameters.push_back(std::move(parameter));
  }
}

// The verb leads most names, but ends those like `orders_list`, and some names have none.
void readName(Ability& ability) {
  const Tool& tool = *ability.tool;
  const std::size_t prefixEnd = tool.inBrowser ? std::string::npos : tool.name.find("__");
  std::vector<std::string> words =
      nameWords(prefixEnd == std::string::npos ? tool.name : tool.name.substr(prefixEnd + 2));
  const std::vector<std::string> described = nameWords(tool.description.substr(0, 40));
  if (!described.empty()) ability.describedVerb = rootOf(described.front());

  auto verb = std::ranges::find(words, ability.describedVerb, rootOf);
  const auto isKnown = [](const std::string& word) { return verbOf(word).means != Action::own; };
  if (!words.empty() && isKnown(words.front())) verb = words.begin();
  if (verb == words.end() && !words.empty() && isKnown(words.back())) verb = words.end() - 1;
  if (verb == words.end() && !tool.readOnly) verb = words.begin();
  ability.verb = verb == words.end() ? "get" : *verb;
  if (verb != words.end()) words.erase(verb);
  ability.object = join(words, " ");
  ability.nouns = rootsOf(ability.object);
}

Action actionOf(const Ability& ability) {
  const Tool& tool = *ability.tool;
  const Action action = verbOf(ability.verb).means;
  const auto isNamed = [&](std::string_view word) { return std::ranges::contains(ability.nouns, word); };
  if (!tool.inBrowser) {
    if (tool.readOnly) return Action::read;
    if (among(ability.verb, "open start write")) return Action::create;
    return action == Action::filter ? Action::own : action;
  }
  if (isNamed("filter") && !tool.destructive) return Action::filter;
  if (action == Action::filter && ability.verb != "filter") return Action::own;
  const bool drafts = isNamed("draft") || ability.describedVerb == "draft";
  return drafts && (action == Action::create || action == Action::update) ? Action::draft : action;
}

}  // namespace

bool isRenderer(std::string_view toolName) {
  return toolName == tableRenderer || toolName == insightRenderer || toolName == chartRenderer;
}

bool looksLikeId(std::string_view text) {
  if (text.contains(' ') || text.contains('@') || text.contains('/')) return false;
  const bool hasLetter = std::ranges::any_of(lowercase(text), [](char c) { return c >= 'a' && c <= 'z'; });
  return hasLetter && (std::ranges::any_of(text, isDigit) || text.contains('_'));
}

bool Parameter::isNamedLike(std::string_view words) const {
  return std::ranges::any_of(nameWords(name), [&](const std::string& word) { return among(word, words); });
}

void Parameter::put(Json& arguments, Json value) const {
  if (isList && !value.isArray()) value = Json::array({std::move(value)});
  if (parent.empty()) {
    arguments.set(name, std::move(value));
    return;
  }
  Json object = arguments.take(parent);
  object.set(name, std::move(value));
  arguments.set(parent, std::move(object));
}

bool Ability::isAbout(const Parameter& id) const {
  return !id.roots.empty() && std::ranges::contains(nouns, id.roots.back());
}

bool Ability::needsArguments() const {
  return std::ranges::any_of(parameters, &Parameter::required);
}

std::vector<Ability> readAbilities(std::span<const Tool> tools) {
  std::vector<Ability> abilities;
  Allowance left;
  for (const Tool& tool : tools) {
    if (isRenderer(tool.name)) continue;
    Ability ability{.tool = &tool, .schema = Json::literal(tool.inputSchema)};
    readName(ability);
    ability.descriptionRoots = rootsOf(tool.description);
    ability.action = actionOf(ability);
    const bool onlyLooks =
        ability.action == Action::read || ability.action == Action::open || ability.action == Action::filter;
    ability.changes = tool.destructive || (tool.inBrowser ? !onlyLooks : !tool.readOnly);
    addParameters(ability, ability.schema, "", true, left);
    abilities.push_back(std::move(ability));
  }
  return abilities;
}

}  // namespace mcpstack::planner::app
