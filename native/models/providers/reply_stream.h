#pragma once

#include "native/models/providers/failures.h"
#include "shared/agui/sse.h"

namespace mcpstack::models {

// Builds a completion from a provider's events. Each protocol has its own kind.
class ReplyStream {
 public:
  // `apiKey` is kept out of error messages.
  ReplyStream(const OnText& onText, std::string_view apiKey) : onText_(onText), apiKey_(apiKey) {}
  virtual ~ReplyStream() = default;

  // False once the stream has failed, and the rest is not worth reading.
  bool feed(std::string_view bytes);
  // Call it when the stream has ended.
  Completed finish();

  // What the provider reported, and an estimate of what it did not.
  [[nodiscard]] Tokens tokens(std::size_t requestBytes) const;

 protected:
  virtual void takeEvent(JsonView event) = 0;
  virtual Completed complete() = 0;

  void show(std::string_view text);
  // Adds a piece of something that the model is writing, and counts it.
  void extend(std::string& text, std::string_view piece);
  [[nodiscard]] bool hasTooManyCalls() const;
  // A reported count, kept within reason.
  static std::int64_t countIn(JsonView value, std::int64_t fallback = 0);

  std::vector<ToolCall> calls_;
  Tokens reported_;
  bool sawDone_ = false;

 private:
  void watchForErrorField(std::string_view bytes);
  void takeData(std::string_view type, std::string_view data);

  const OnText& onText_;
  std::string_view apiKey_;
  SseParser parser_;
  // The stream from its field named "error" on, or else the last bytes, with which one may begin.
  std::string tail_ = "\n";
  std::size_t outputBytes_ = 0;
  std::optional<ProviderFailure> failure_;
};

}  // namespace mcpstack::models
