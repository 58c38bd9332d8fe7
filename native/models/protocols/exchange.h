#pragma once

#include "native/models/model.h"
#include "native/models/settings.h"

// The types here describe a request to a provider and its outcome, independently of the protocol.
namespace mcpstack::models {

struct ChatMessage {
  Speaker role = Speaker::user;
  // No text part is blank, and the protocol supports every file.
  std::vector<Part> parts;
  std::vector<ToolCall> calls;
  std::string callId;
  bool failed = false;
  // This is Completion::reasoning, if this same model wrote the message and everything before it is
  // unchanged.
  Json reasoning;

  void addText(std::string_view text);
  // Returns the text parts, joined.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool hasFiles() const;
  // Estimates how much of a model's context the message takes, as bytes of text.
  [[nodiscard]] std::size_t estimatedBytes() const;
};

struct ChatRequest {
  std::string instructions;
  std::vector<Tool> tools;
  std::vector<ChatMessage> messages;
  std::int64_t maxOutputTokens = 0;

  [[nodiscard]] std::size_t estimatedBytes() const;
};

// Returns the file as a URL such as "data:image/png;base64,…".
std::string dataUrl(const Attachment& file);

struct Tokens {
  // The input count includes the tokens that were read from the provider's cache or written to it.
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
  // The signatures and reasoning that the provider wants back, in a form that the protocol chooses.
  Json reasoning;
};

struct ProviderFailure {
  enum class Remedy : std::uint8_t { none, retry, sendLess };
  // Which of a model's settings is likely to be at fault.
  enum class Cause : std::uint8_t { unknown, key, credit, address };

  Error error;
  Remedy remedy = Remedy::none;
  std::optional<std::chrono::milliseconds> retryAfter;
  // The provider's whole error, in lower case. It tells which part of a request was refused, and is never
  // shown.
  std::string providerError;
  Cause cause = Cause::unknown;
};

using Completed = std::expected<Completion, ProviderFailure>;

}  // namespace mcpstack::models
