#pragma once

#include "native/models/model.h"
#include "native/models/settings.h"

// One request to a provider and what comes of it, in terms that suit every protocol.
namespace mcpstack::models {

struct ChatMessage {
  Speaker role = Speaker::user;
  // No text among them is blank, and the protocol carries every file.
  std::vector<Part> parts;
  std::vector<ToolCall> calls;
  std::string callId;
  bool failed = false;
  // Completion::reasoning, if this same model wrote the message and all before it is as it was then.
  Json reasoning;

  void addText(std::string_view text);
  // The text parts, joined.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool hasFiles() const;
  // About how much of a model's context it takes, as bytes of text.
  [[nodiscard]] std::size_t weight() const;
};

struct ChatRequest {
  std::string instructions;
  std::vector<Tool> tools;
  std::vector<ChatMessage> messages;
  std::int64_t maxOutputTokens = 0;

  [[nodiscard]] std::size_t weight() const;
};

// "data:image/png;base64,…"
std::string dataUrl(const Attachment& file);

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
  // Which of a model's settings is likely to be at fault.
  enum class Cause : std::uint8_t { unknown, key, credit, address };

  Error error;
  Remedy remedy = Remedy::none;
  std::optional<std::chrono::milliseconds> retryAfter;
  // All that the provider said, in lower case. It tells which part of a request was refused, and is never
  // shown.
  std::string complaint;
  Cause cause = Cause::unknown;
};

using Completed = std::expected<Completion, ProviderFailure>;

}  // namespace mcpstack::models
