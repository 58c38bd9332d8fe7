#pragma once

#include "native/models/model.h"
#include "shared/agui/sse.h"

namespace mcpstack::models {

// Builds a reply from the events of a streamed chat completion.
class ChatStream {
 public:
  // `apiKey` is kept out of error messages.
  ChatStream(const OnText& onText, std::string_view apiKey) : onText_(onText), apiKey_(apiKey) {}

  // False once the stream has failed, and the rest is not worth reading.
  bool feed(std::string_view bytes);
  // Call it when the stream has ended.
  Result<Reply> finish();

 private:
  void takeEvent(std::string_view type, std::string_view data);
  void takeChoice(JsonView choice);
  ToolCall& callFor(JsonView fragment);

  const OnText& onText_;
  std::string_view apiKey_;
  SseParser parser_;
  Reply reply_;
  // The provider's index of each call in the reply.
  std::vector<std::int64_t> indexes_;
  std::string finishReason_;
  bool done_ = false;
  std::optional<Error> error_;
};

}  // namespace mcpstack::models
