#pragma once

#include <string>
#include <string_view>

#include "shared/core/result.h"

namespace mcpstack::cli {

bool inputIsTerminal();
bool outputIsTerminal();

// These two functions read one line of standard input. At a terminal they prompt first, on standard error.
Result<std::string> ask(std::string_view label);
Result<std::string> askSecret(std::string_view label);

// Turns text into one line that cannot move the cursor, recolor the terminal or reorder what follows it.
std::string printable(std::string_view text);

// Prints "code: message" on standard error, and gives the code's exit status.
int reportFailure(const Error& error);

}  // namespace mcpstack::cli
