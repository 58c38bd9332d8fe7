#pragma once

#include <stop_token>

#include "native/models/settings.h"

namespace mcpstack::models {

// `no_tool_call` means that the model cannot or does not call tools, and `second_step` that it fails once it
// has a call's result.
NAMED_ENUM(ConnectionProblem, bad_key, no_credit, unknown_model, wrong_address, needs_responses_api,
           no_tool_call, second_step, other)

struct ConnectionReport {
  bool passed = false;
  std::optional<ConnectionProblem> problem;
  // The message says what happened and what to do about it. It never holds the key.
  std::string message;
  double durationMs = 0;
  std::int64_t inputTokens = 0;
  std::int64_t outputTokens = 0;
  JSON_FIELDS(passed, problem, message, durationMs, inputTokens, outputTokens)
};

// Has the model call a tool, and then answer from the result. The second step sends the model's thinking
// back, as an agent's does. Neither step is tried twice, and no budget counts them.
ConnectionReport testConnection(ModelSettings settings, const std::stop_token& stop);

}  // namespace mcpstack::models
