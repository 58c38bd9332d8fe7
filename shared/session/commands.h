#pragma once

#include "shared/core/json.h"

namespace mcpstack::session {

// Collects what the host must do, in order, as a JSON array of objects with a `type`. A number that
// JavaScript would round is given as a string.
class Commands {
 public:
  void add(std::string_view type, const Json& fields = {});
  // Deltas that follow each other in one message become one `append`.
  void appendText(std::string_view messageId, std::string_view delta);
  // Asks for a `timer` message. It replaces an earlier timer of that name.
  void wait(std::string_view timer, std::int64_t milliseconds);
  // Adds a command only if its fields differ from `last`, which it then updates.
  void addIfChanged(std::string_view type, Json fields, Json& last);

  std::string take();

 private:
  void flushText();

  std::string written_;
  std::string textId_;
  std::string text_;
};

}  // namespace mcpstack::session
