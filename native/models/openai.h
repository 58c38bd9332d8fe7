#pragma once

#include <chrono>
#include <memory>

#include "native/models/model.h"

namespace mcpstack::models {

struct OpenAiOptions {
  std::string model;
  std::string baseUrl = "https://api.openai.com/v1";
  // May be empty, for a local server that asks for none.
  std::string apiKey;
  // For one whole reply. Generous, because a local model on a CPU is slow.
  std::chrono::milliseconds timeout = std::chrono::minutes(10);
};

// A model behind any endpoint that speaks OpenAI's streaming Chat Completions.
Result<std::unique_ptr<Model>> makeOpenAiModel(OpenAiOptions options);

}  // namespace mcpstack::models
