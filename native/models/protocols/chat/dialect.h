#pragma once

#include "native/models/settings.h"

namespace mcpstack::models {

// Where the servers of Chat Completions disagree about a request.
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

  // As far as the model's name and address tell.
  static ChatDialect of(const ModelSettings& settings);
  // Takes on the traits that a provider's complaint shows.
  void adaptTo(std::string_view complaint);

  bool operator==(const ChatDialect&) const = default;
};

}  // namespace mcpstack::models
