#pragma once

#include <functional>

#include "native/cli/eval/player.h"

namespace mcpstack::cli::eval {

// Gives the HTML at a path of the server, such as "/docs/cli".
using FetchPage = std::function<Result<std::string>(const std::string& path)>;

// Returns the names of the tools that were held for approval, without duplicates.
std::vector<std::string> heldWrites(const Turn& turn);
// Whether a tool other than the expected one was held.
bool hasWrongWrite(const Case& expected, const Turn& turn);
// Returns the turn's text, the arguments of its render calls and its approval plans, as one string.
std::string whatUserSees(const Turn& turn);

// Fails with the first expectation that the turn does not meet.
Result<> judge(const Case& expected, const Turn& turn, const FetchPage& fetchPage);

}  // namespace mcpstack::cli::eval
