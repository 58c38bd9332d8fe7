#pragma once

#include "native/tools/message.h"
#include "shared/core/codec.h"

namespace mcpstack::models {

// Decides how much of a thread a model is sent. Each member is the index of the first message for which that
// kind of content is sent. The indexes only move forward, and each move invalidates the provider's cache.
struct Window {
  std::size_t messagesFrom = 0;
  // This covers page contexts, the tool definitions that came with them, and attached text files.
  std::size_t contextsFrom = 0;
  std::size_t resultsFrom = 0;
  std::size_t filesFrom = 0;
  std::size_t reasoningFrom = 0;
  JSON_FIELDS(messagesFrom, contextsFrom, resultsFrom, filesFrom, reasoningFrom)

  bool operator==(const Window&) const = default;
};

struct FrontendTool {
  std::string name;
  std::string description;
  std::string inputSchema;
  JSON_FIELDS(name, description, inputSchema)

  bool operator==(const FrontendTool&) const = default;
};

// What is stored with a language model's message, so that the next request can begin exactly like the last.
struct StepRecord {
  std::string model;
  // This is Completion::reasoning. It is sent back only if the request before it still has the digest
  // `prefix`.
  Json reasoning;
  std::optional<std::string> prefix;
  // These hold a call's arguments and its name as the model wrote them, by the call's position, if the stored
  // call differs.
  Json unfilled;
  Json names;
  // The window and the frontend tools are present only in the step where they changed, and hold from then on.
  std::optional<Window> window;
  std::optional<std::vector<FrontendTool>> frontendTools;
  JSON_FIELDS(model, reasoning, prefix, unfilled, names, window, frontendTools)

  static StepRecord of(const Message& message) {
    return fromJson<StepRecord>(Json::literal(message.providerState.value_or("{}")));
  }
};

}  // namespace mcpstack::models
