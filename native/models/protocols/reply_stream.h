#pragma once

#include "native/models/protocols/failures.h"
#include "shared/agui/sse.h"

namespace mcpstack::models {

// Builds a completion from a provider's events. Each protocol has its own kind.
class ReplyStream {
 public:
  // `apiKey` is kept out of error messages.
  ReplyStream(const Listener& listener, std::string_view apiKey) : listener_(listener), apiKey_(apiKey) {}
  virtual ~ReplyStream() = default;

  // False once the stream has failed, and the rest is not worth reading.
  bool feed(std::string_view bytes);
  // Call it also once the stream is over, however it ended.
  void stopThinking() { setThinking(false); }
  // Call it when the stream has ended.
  Completed finish();

  // What the provider reported, and an estimate of what it did not.
  [[nodiscard]] Tokens tokens(std::size_t requestBytes) const;

 protected:
  virtual void takeEvent(JsonView event) = 0;
  virtual Completed complete() = 0;

  void show(std::string_view text);
  // The model is thinking, until it next writes text or starts a call.
  void think() { setThinking(true); }
  ToolCall& startCall(std::string_view id);
  // Adds a piece of something that the model is writing, and counts it.
  void extend(std::string& text, std::string_view piece);
  [[nodiscard]] bool hasTooManyCalls() const;
  // For a provider whose count of all input includes what its cache read and wrote.
  void reportInput(JsonView all, JsonView cacheRead, JsonView cacheWrite);
  [[nodiscard]] ProviderFailure failureIn(JsonView error) const { return reportedFailure(0, error, apiKey_); }
  // A reported count, kept within reason.
  static std::int64_t countIn(JsonView value, std::int64_t fallback = 0);

  std::vector<ToolCall> calls_;
  Tokens reported_;
  bool sawDone_ = false;

 private:
  void setThinking(bool isThinking);
  void watchForErrorField(std::string_view bytes);
  void takeData(std::string_view type, std::string_view data);

  const Listener& listener_;
  std::string_view apiKey_;
  SseParser parser_;
  // The stream from its field named "error" on, or else the last bytes, with which one may begin.
  std::string tail_ = "\n";
  std::size_t outputBytes_ = 0;
  bool isThinking_ = false;
  std::optional<ProviderFailure> failure_;
};

}  // namespace mcpstack::models
