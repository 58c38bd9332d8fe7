#pragma once

#include "native/models/protocols/failures.h"
#include "shared/agui/sse.h"

namespace mcpstack::models {

// Builds a completion from a provider's events. Each protocol has its own subclass.
class ReplyStream {
 public:
  // `apiKey` is kept out of error messages.
  ReplyStream(const Listener& listener, std::string_view apiKey) : listener_(listener), apiKey_(apiKey) {}
  virtual ~ReplyStream() = default;

  // Parses more of the stream. Returns false once it has failed, and the rest is not worth reading.
  bool feed(std::string_view bytes);
  // Tells the listener that reasoning has ended. Call this when the stream is over, however it ended.
  void stopThinking() { setThinking(false); }
  // Returns the completion or the failure. Call this when the stream has ended.
  Completed finish();

  // Returns the token counts that the provider reported, with estimates for those that it did not.
  [[nodiscard]] Tokens tokens(std::size_t requestBytes) const;

 protected:
  virtual void takeEvent(JsonView event) = 0;
  virtual Completed complete() = 0;

  void show(std::string_view text);
  // Marks the model as reasoning, until it next writes text or starts a call.
  void think() { setThinking(true); }
  ToolCall& startCall(std::string_view id);
  // Appends a piece of the model's output to `text`, and counts it toward the limit on size.
  void extend(std::string& text, std::string_view piece);
  [[nodiscard]] bool hasTooManyCalls() const;
  // Records the input tokens of a provider whose total includes cache reads and writes.
  void reportInput(JsonView all, JsonView cacheRead, JsonView cacheWrite);
  [[nodiscard]] ProviderFailure failureIn(JsonView error) const { return reportedFailure(0, error, apiKey_); }
  // Reads a token count, and clamps it to a plausible range.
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
  // This holds the stream from a field named "error" on, or else the last few bytes, in which one may begin.
  std::string tail_ = "\n";
  std::size_t outputBytes_ = 0;
  bool isThinking_ = false;
  std::optional<ProviderFailure> failure_;
};

}  // namespace mcpstack::models
