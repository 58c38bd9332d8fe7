#pragma once

#include "native/planner/operator/language/tokens.h"

// The functions here find what a clause asks to be done, whether or not it has a verb that says so.
namespace mcpstack::planner {

using Words = std::span<const Token>;

struct MainVerb {
  // The verb's position, or the number of words if there is no verb.
  std::size_t at = 0;
  Senses senses;
};

MainVerb findMainVerb(Words words);
bool isUsedAsVerb(Words words, std::size_t at);

// Whether only courtesies come between this token and the start of its clause.
bool opensClause(Words words, std::size_t at);
// Whether "on" is a state, as in "turn it on" and "which are on", and not a preposition, as in "errors on
// Orders".
bool saysOn(Words words, std::size_t at);

}  // namespace mcpstack::planner
