#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "native/planner/common/spelling.h"

// What the planner knows of English in general. All that it knows of an app comes from the app's tools.
namespace mcpstack::planner::app {

// `own` is a verb that only its tool explains, such as "archive".
enum class Action : std::uint8_t { own, read, open, filter, draft, create, update, remove };

struct Verb {
  Action means = Action::own;
  // What will also do, when no tool fits the first meaning.
  Action orElse = Action::own;
};

// Of a lower-case word in its base form.
Verb verbOf(std::string_view word);

// The same for all forms of a word.
std::string rootOf(std::string_view word);
// The roots of a name's or a sentence's words, without the fillers.
std::vector<std::string> rootsOf(std::string_view text);
// The roots that can stand for this one. If there are any, it is among them.
std::span<const std::string> synonymsOf(std::string_view root);

bool isFiller(std::string_view word);
bool isPreposition(std::string_view word);
bool isNegation(std::string_view word);
// Makes a sentence conditional or tentative.
bool isHedge(std::string_view word);
bool isPlural(std::string_view word);
std::string pastTense(std::string_view verb);

// "Due date" from "dueDate" or "due_date".
std::string labelOf(std::string_view name);

}  // namespace mcpstack::planner::app
