#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "native/planner/common/spelling.h"

// This file has what the planner knows of English in general. All that it knows of an app comes from the
// app's tools.
namespace mcpstack::planner::app {

// `own` is a verb that only its tool explains, such as "archive".
enum class Action : std::uint8_t { own, read, open, filter, draft, create, update, remove };

struct Verb {
  Action means = Action::own;
  // A second meaning, which applies if no tool fits the first.
  Action orElse = Action::own;
};

// Looks up a lower-case verb in its base form.
Verb verbOf(std::string_view word);

// Returns a stem that is the same for all forms of a word. It may be shorter than that of stem(), so compare
// it only with other results of this function.
std::string stemOf(std::string_view word);
// Returns the stems of the words in a name or a sentence, without the fillers.
std::vector<std::string> stemsOf(std::string_view text);
// Returns the stems that can stand for this one. If there are any, it is among them.
std::span<const std::string> synonymsOf(std::string_view wordStem);

bool isFiller(std::string_view word);
bool isPreposition(std::string_view word);
bool isNegation(std::string_view word);
// Whether the word makes a sentence conditional or tentative.
bool isHedge(std::string_view word);
bool isPlural(std::string_view word);
std::string pastTense(std::string_view verb);

// Returns "Due date" for "dueDate" or "due_date".
std::string labelOf(std::string_view name);

}  // namespace mcpstack::planner::app
