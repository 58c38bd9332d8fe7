#pragma once

#include "native/models/model.h"
#include "native/models/settings.h"

// One request to a provider and what comes of it, in terms that suit every protocol.
namespace mcpstack::models {

struct ChatMessage {
  Speaker role = Speaker::user;
  std::string content;
  std::vector<ToolCall> calls;
  std::string callId;
  bool failed = false;
  // Completion::reasoning, if this same model wrote the message.
  Json reasoning;
};

struct ChatRequest {
  std::string instructions;
  std::vector<Tool> tools;
  std::vector<ChatMessage> messages;
  std::int64_t maxOutputTokens = 0;
  // How many of the first tools every request of this agent has.
  std::size_t standingTools = 0;
};

struct Tokens {
  // All of it, with what was read from the provider's cache or written to it.
  std::int64_t input = 0;
  std::int64_t output = 0;
  std::int64_t cacheRead = 0;
  std::int64_t cacheWrite = 0;
};

// About four bytes of English make a token, and nearer three of JSON.
inline constexpr std::int64_t bytesPerToken = 3;

inline std::int64_t estimateTokens(std::size_t bytes) {
  return (static_cast<std::int64_t>(bytes) + bytesPerToken - 1) / bytesPerToken;
}

struct Completion {
  std::vector<ToolCall> calls;
  // Signatures and thoughts that the provider wants back, in a form of the protocol's choosing.
  Json reasoning;
};

struct ProviderFailure {
  enum class Remedy : std::uint8_t { none, retry, sendLess };

  Error error;
  Remedy remedy = Remedy::none;
  std::optional<std::chrono::milliseconds> retryAfter;
};

using Completed = std::expected<Completion, ProviderFailure>;

}  // namespace mcpstack::models
