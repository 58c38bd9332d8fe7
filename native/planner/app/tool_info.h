#pragma once

#include <set>
#include <span>

#include "native/planner/app/english.h"
#include "native/tools/tool.h"

namespace mcpstack::planner::app {

bool isRenderer(std::string_view toolName);

using Stems = std::set<std::string, std::less<>>;

struct Choice {
  JsonView value;
  std::string wordStem;
};

struct Parameter {
  // Parameters take their values from a sentence in this order, which puts the easiest to recognize first.
  enum class Type : std::uint8_t { email, url, date, dateTime, time, id, choice, flag, number, text, other };

  std::string name;
  // The name of the object argument that this is a member of, or "".
  std::string parent;
  Type type = Type::text;
  bool required = false;
  bool isList = false;
  bool isNumeric = false;
  // For `dueDate`, the words are {"due", "date"} and the squashed name is "duedate".
  std::vector<std::string> words;
  std::string squashedName;
  // The stems of the name's words. An id has those of the thing that it names: {"order"} for `orderId`.
  std::vector<std::string> stems;
  Stems descriptionStems;
  std::vector<Choice> choices;
  // An example id from the schema, or "".
  std::string example;

  [[nodiscard]] bool isNamedLike(std::string_view any) const;
  [[nodiscard]] JsonView in(JsonView arguments) const {
    return (parent.empty() ? arguments : arguments[parent])[name];
  }
  void put(Json& arguments, Json value) const;
};

// What the planner has worked out about a tool from its name, description and schema.
struct ToolInfo {
  const Tool* tool = nullptr;
  // For `shop__addOrderNote`, the verb is "add" and the object is "order note".
  std::string verb;
  std::string object;
  std::string verbStem;
  Action action = Action::own;
  // The stem of the description's first word, which is usually a verb too.
  std::string describedVerb;
  std::vector<std::string> nouns;
  // Whether the tool changes anything, in which case only a plain command may run it.
  bool changes = false;

  // The members from here on are empty until readDetails() is called. The parameters' choices point into
  // `schema`.
  Json schema;
  Stems descriptionStems;
  std::vector<Parameter> parameters;

  [[nodiscard]] bool isAbout(const Parameter& id) const;
  [[nodiscard]] bool lists() const { return action == Action::read && isPlural(object); }
  // Whether the word names what the tool sends, and so can stand for its verb, as in "email them".
  [[nodiscard]] bool isNamedBy(std::string_view word) const { return verb == "send" && object == word; }
  // Returns the verb and the object together, as in "add order note".
  [[nodiscard]] std::string phrase() const { return object.empty() ? verb : verb + " " + object; }
};

using ToolInfos = std::vector<const ToolInfo*>;

// Reads only the tool's name and the first word of its description, which costs little.
ToolInfo outlineOf(const Tool& tool);
// Adds what the tool's schema and description tell. It is defined in schema.cpp.
void readDetails(ToolInfo& info);

// Whether the text has a letter and a digit, as "A-17" has, or is written like "acct_main".
bool looksLikeId(std::string_view text);

}  // namespace mcpstack::planner::app
