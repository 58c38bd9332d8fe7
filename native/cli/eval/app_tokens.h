#pragma once

#include <string>

#include "shared/core/result.h"

namespace mcpstack::cli::eval {

// Names the environment variable with a user's token, such as MCPSTACK_APP_TOKEN_ADA_EXAMPLE_COM for
// "ada@example.com".
std::string tokenVariableOf(std::string_view user);

// Gives the JWT of one of an app's users: what the shell command prints, or without a command the user's
// environment variable. No error holds any of the token.
Result<std::string> obtainAppToken(const std::string& user, const std::string& command);

}  // namespace mcpstack::cli::eval
