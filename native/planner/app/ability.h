#pragma once

#include <set>
#include <span>

#include "native/planner/app/english.h"
#include "native/tools/tool.h"

namespace mcpstack::planner::app {

bool isRenderer(std::string_view toolName);

using Roots = std::set<std::string, std::less<>>;

struct Choice {
  JsonView value;
  std::string root;
};

struct Parameter {
  // In the order in which they take their values from a sentence: the easiest to recognize first.
  enum class Type : std::uint8_t { email, url, date, dateTime, time, id, choice, flag, number, text, other };

  std::string name;
  // The object argument that it is a member of, if any.
  std::string parent;
  Type type = Type::text;
  bool required = false;
  bool isList = false;
  bool isNumeric = false;
  // {"due", "date"} and "duedate" for `dueDate`.
  std::vector<std::string> words;
  std::string squashedName;
  // The roots of its name. An id's are those of the thing that it names: {"order"} for `orderId`.
  std::vector<std::string> roots;
  Roots descriptionRoots;
  std::vector<Choice> choices;
  // An id as the schema shows one.
  std::string example;

  [[nodiscard]] bool isNamedLike(std::string_view any) const;
  [[nodiscard]] JsonView in(JsonView arguments) const {
    return (parent.empty() ? arguments : arguments[parent])[name];
  }
  void put(Json& arguments, Json value) const;
};

// A tool, read for what it does.
struct Ability {
  const Tool* tool = nullptr;
  // "add" and "order note" for `shop__addOrderNote`.
  std::string verb;
  std::string object;
  std::string verbRoot;
  Action action = Action::own;
  // The root of the description's first word, which is usually a verb too.
  std::string describedVerb;
  std::vector<std::string> nouns;
  // Only a plain command may run it.
  bool changes = false;

  // From readDetails(). The choices are views of the schema, which is null until then.
  Json schema;
  Roots descriptionRoots;
  std::vector<Parameter> parameters;

  [[nodiscard]] bool isAbout(const Parameter& id) const;
  [[nodiscard]] bool lists() const { return action == Action::read && isPlural(object); }
  // What is sent can stand for the verb: "email them".
  [[nodiscard]] bool isNamedBy(std::string_view word) const { return verb == "send" && object == word; }
  // "add order note"
  [[nodiscard]] std::string phrase() const { return object.empty() ? verb : verb + " " + object; }
};

using Abilities = std::vector<const Ability*>;

// What a tool's name tells, which costs little to read.
Ability outlineOf(const Tool& tool);
// Adds what its schema and description tell. This is in schema.cpp.
void readDetails(Ability& ability);

// Has a letter and a digit, as "A-17" has, or is written like "acct_main".
bool looksLikeId(std::string_view text);

}  // namespace mcpstack::planner::app
