#pragma once

#include <string>
#include <string_view>

#include "shared/core/named_enum.h"

// The server's own log: one JSON object a line, on standard error. Never pass a secret.
//
// A thread of its own writes it, so a slow reader holds up no request. Lines that find its queue full are
// dropped and counted.
namespace mcpstack::log {

NAMED_ENUM(Level, info, warning, error)

void setLevel(Level lowest);
bool isEnabled(Level level);

// `members` is JSON text to go after the message, such as `,"status":200`.
void write(Level level, std::string_view message, std::string_view members = "");
void info(std::string_view message);
void warning(std::string_view message);
void error(std::string_view message);

// Waits until every line is written, for at most two seconds. It also runs at exit.
void flush();

// While it lives, the lines that this thread logs carry the request's id.
class RequestScope {
 public:
  explicit RequestScope(std::string_view requestId);
  ~RequestScope();
  RequestScope(const RequestScope&) = delete;
  RequestScope& operator=(const RequestScope&) = delete;
};

}  // namespace mcpstack::log
