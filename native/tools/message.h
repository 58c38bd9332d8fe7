#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/core/fields.h"

namespace mcpstack {

struct ToolCall {
  std::string id;
  std::string name;
  // JSON text. In a stored message it is always an object.
  std::string arguments;
  JSON_FIELDS(id, name, arguments)
};

NAMED_ENUM(Speaker, user, assistant, tool)

struct Message {
  Speaker role = Speaker::user;
  std::string content;
  // An assistant's.
  std::vector<ToolCall> calls;
  // The call that a tool message answers.
  std::optional<std::string> callId;
  // A tool message whose content is Error::text(), or an assistant's text that an error cut short.
  bool failed = false;
  // Signatures and reasoning that the provider wants back. No client ever sees it.
  std::optional<std::string> providerState;
};

}  // namespace mcpstack
