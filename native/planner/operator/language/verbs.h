#pragma once

#include "native/planner/operator/language/tokens.h"

// Finds what a clause asks to be done, whether or not it has a verb that says so.
namespace mcpstack::planner {

using Words = std::span<const Token>;

struct MainVerb {
  // The number of words if there is none.
  std::size_t at = 0;
  Senses senses;
};

MainVerb findMainVerb(Words words);
bool isUsedAsVerb(Words words, std::size_t at);

// Whether only courtesies come between this token and the start of its clause.
bool opensClause(Words words, std::size_t at);
// "On" is a state in "turn it on" and "which are on", but not in "errors on Orders".
bool saysOn(Words words, std::size_t at);

}  // namespace mcpstack::planner
