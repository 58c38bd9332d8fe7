#pragma once

#include <string_view>

// The server's own log, on standard error. Never pass a secret.
namespace mcpstack::log {

void info(std::string_view message);
void warning(std::string_view message);
void error(std::string_view message);

}  // namespace mcpstack::log
