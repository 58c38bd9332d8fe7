#pragma once

#include "native/planner/operator/language/tokens.h"

namespace mcpstack::planner {

// Settles what only the whole message can tell, before it is split into clauses: which words are asides,
// reasons or values, and what has been taken back.
void readPhrasing(Tokens& tokens, std::string_view message);

}  // namespace mcpstack::planner
