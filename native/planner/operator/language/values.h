#pragma once

#include "native/planner/operator/language/tokens.h"

namespace mcpstack::planner {

// Returns the position of "server", "agent" or "gateway" if the verb at `verbAt` asks for a new one, and
// otherwise the number of tokens.
std::size_t findCreatedKind(std::span<const Token> tokens, std::size_t verbAt);

// Turns each new name, description or prompt into one token, so that none of its words is read as a command.
void extractValues(Tokens& tokens, std::string_view message);

Token valueToken(Sense field, std::string_view text);

}  // namespace mcpstack::planner
