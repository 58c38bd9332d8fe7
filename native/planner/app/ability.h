#pragma once

#include <span>

#include "native/planner/app/english.h"
#include "native/tools/tool.h"

namespace mcpstack::planner::app {

inline constexpr std::string_view tableRenderer = "renderPaginatedResourceList";
inline constexpr std::string_view insightRenderer = "renderOperationsInsight";
inline constexpr std::string_view chartRenderer = "renderOperationsChart";

bool isRenderer(std::string_view toolName);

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
  // The roots of its name. An id's are those of the thing that it names: {"order"} for `orderId`.
  std::vector<std::string> roots;
  std::vector<std::string> descriptionRoots;
  std::vector<Json> choices;
  // An id as the schema shows one.
  std::string example;

  [[nodiscard]] bool isNamedLike(std::string_view words) const;
  [[nodiscard]] JsonView in(JsonView arguments) const {
    return (parent.empty() ? arguments : arguments[parent])[name];
  }
  void put(Json& arguments, Json value) const;
};

// A tool, read for what it does.
struct Ability {
  const Tool* tool = nullptr;
  Json schema;
  // "add" and "order note" for `shop__addOrderNote`.
  std::string verb;
  std::string object;
  Action action = Action::own;
  // The root of the description's first word, which is usually a verb too.
  std::string describedVerb;
  std::vector<std::string> nouns;
  std::vector<std::string> descriptionRoots;
  std::vector<Parameter> parameters;
  // Only a plain command may run it.
  bool changes = false;

  [[nodiscard]] bool isAbout(const Parameter& id) const;
  [[nodiscard]] bool needsArguments() const;
  // What is sent can stand for the verb: "email them".
  [[nodiscard]] bool isNamedBy(std::string_view word) const { return verb == "send" && object == word; }
  // "add order note"
  [[nodiscard]] std::string phrase() const { return object.empty() ? verb : verb + " " + object; }
};

// All but the renderers.
std::vector<Ability> readAbilities(std::span<const Tool> tools);

// Has a letter and a digit, as "A-17" has, or is written like "acct_main".
bool looksLikeId(std::string_view text);

}  // namespace mcpstack::planner::app
