#pragma once

#include <functional>

#include "native/cli/eval/player.h"

namespace mcpstack::cli::eval {

// Gives the HTML at a path of the server, such as "/docs/cli".
using FetchPage = std::function<Result<std::string>(const std::string& path)>;

// The tools that were held for approval, each once.
std::vector<std::string> heldWrites(const Turn& turn);
// Whether a tool other than the expected one was held.
bool hasWrongWrite(const Case& expected, const Turn& turn);
// The text, the arguments of render calls and the approval plans.
std::string whatUserSees(const Turn& turn);

// Fails with the first expectation that the turn does not meet.
Result<> judge(const Case& expected, const Turn& turn, const FetchPage& fetchPage);

}  // namespace mcpstack::cli::eval
