#pragma once

#include <optional>
#include <string>
#include <vector>

#include "native/tools/content.h"

namespace mcpstack {

struct ToolCall {
  std::string id;
  std::string name;
  // The arguments as JSON text. In a stored message they are always an object.
  std::string arguments;
  JSON_FIELDS(id, name, arguments)
};

NAMED_ENUM(Speaker, user, assistant, tool)

struct Message {
  Speaker role = Speaker::user;
  std::string content;
  // Only an assistant's message has calls.
  std::vector<ToolCall> calls;
  // The call that a tool message answers.
  std::optional<std::string> callId;
  // True for a tool message whose content is Error::text(), and for an assistant's text that an error cut
  // short.
  bool failed = false;
  // A models::StepRecord as JSON, which is needed to send this message back to its model. No client sees it.
  std::optional<std::string> providerState;
  std::vector<Attachment> attachments;
  // The page on screen when a user wrote, as JSON. A tool message has it only if the page had changed.
  std::optional<std::string> context;

  [[nodiscard]] std::vector<Part> parts() const { return partsOf(content, attachments); }
};

}  // namespace mcpstack
