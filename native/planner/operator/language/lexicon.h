#pragma once

#include "native/planner/operator/language/tokens.h"

namespace mcpstack::planner {

// Returns the senses of a word or a phrase, which must be spelt as in the vocabulary.
Senses sensesOf(const std::string& phrase);

// Gives each word the senses of the longest phrase that it is in, or else of a word that it is a typo of.
void tagSenses(Tokens& tokens);

}  // namespace mcpstack::planner
