#pragma once

#include "native/models/settings.h"

namespace mcpstack::models {

// The ways in which Chat Completions servers differ in the requests that they accept.
struct ChatDialect {
  // OpenAI's reasoning models refuse max_tokens, and some other servers ignore its successor.
  bool limitsCompletionTokens = false;
  // From GPT-5.6 on, OpenAI's models take tools here only when told not to reason.
  bool turnsReasoningOff = false;
  // Mistral reports usage unasked, and refuses to be asked.
  bool refusesStreamOptions = false;
  // Mistral wants an assistant's message between a result and a user's message.
  bool refusesUserAfterTool = false;
  // DeepSeek wants reasoning_content on every assistant's message.
  bool wantsEveryThought = false;
  // The chat template of gpt-oss fails on a message with words, thoughts and calls together.
  bool refusesWordsBesideThought = false;
  // Gemini wants a signature on the first call of each step.
  bool wantsCallSignatures = false;
  // Claude, behind OpenRouter or a similar proxy, caches only up to a mark.
  bool wantsCacheMarks = false;
  bool takesCacheKey = false;

  // Guesses the dialect from the model's name and address.
  static ChatDialect of(const ModelSettings& settings);
  // Turns on the traits that a provider's error message asks for.
  void adaptTo(std::string_view providerError);

  bool operator==(const ChatDialect&) const = default;
};

}  // namespace mcpstack::models
