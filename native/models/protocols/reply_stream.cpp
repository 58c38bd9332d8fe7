#include "native/models/protocols/reply_stream.h"

namespace mcpstack::models {
namespace {

// Older builds of llama.cpp end with a field named "error", which SSE tells a parser to skip.
constexpr std::string_view errorField = "\nerror:";
constexpr std::size_t maxErrorFieldBytes = 4096;
// These limits are far above what a model writes, so only a provider that ignores the token limit reaches
// them.
constexpr std::size_t maxOutputBytes = std::size_t{2} << 20;
constexpr std::size_t maxCalls = 1000;

bool isError(JsonView event) {
  return event["type"].string() == "error" || event["error"].isObject() || event["error"].isString();
}

}  // namespace

bool ReplyStream::feed(std::string_view bytes) {
  watchForErrorField(bytes);
  const Result<> fed =
      parser_.feed(bytes, [this](std::string_view type, std::string_view data) { takeData(type, data); });
  if (!fed) failure_ = permanentFailure("The model provider sent an oversized event.");
  return !failure_;
}

void ReplyStream::watchForErrorField(std::string_view bytes) {
  const std::string seen = tail_ + std::string(bytes);
  const std::size_t lastBytes = seen.size() - std::min(seen.size(), errorField.size());
  tail_.assign(seen, std::min(seen.find(errorField), lastBytes), maxErrorFieldBytes);
}

void ReplyStream::takeData(std::string_view type, std::string_view data) {
  if (failure_ || sawDone_ || trim(data).empty()) return;
  if (trim(data) == "[DONE]") {
    sawDone_ = true;
    return;
  }

  const Result<Json> event = Json::parse(data);
  if (!event) {
    failure_ = permanentFailure("The model provider sent an event that is not JSON.");
  } else if (type == "error" || isError(*event)) {
    failure_ = failureIn(*event);
  } else {
    takeEvent(*event);
    if (outputBytes_ > maxOutputBytes)
      failure_ = permanentFailure("The model's answer is larger than 2 MiB.");
    if (hasTooManyCalls()) failure_ = permanentFailure("The model made more than 1,000 calls at once.");
  }
}

Completed ReplyStream::finish() {
  if (failure_) return std::unexpected(*failure_);

  if (tail_.starts_with(errorField)) {
    const std::string_view rest = std::string_view(tail_).substr(errorField.size());
    const Json error = Json::parse(rest.substr(0, rest.find('\n'))).value_or(Json());
    return std::unexpected(failureIn(error));
  }

  for (ToolCall& call : calls_) {
    if (trim(call.arguments).empty()) call.arguments = "{}";
  }
  return complete();
}

Tokens ReplyStream::tokens(std::size_t requestBytes) const {
  Tokens tokens = reported_;
  if (tokens.input == 0) tokens.input = estimateTokens(requestBytes);
  if (tokens.output == 0) tokens.output = estimateTokens(outputBytes_);
  return tokens;
}

void ReplyStream::show(std::string_view text) {
  outputBytes_ += text.size();
  if (text.empty() || outputBytes_ > maxOutputBytes) return;
  setThinking(false);
  listener_.onText(text);
}

ToolCall& ReplyStream::startCall(std::string_view id) {
  setThinking(false);
  return calls_.emplace_back(std::string(id));
}

void ReplyStream::setThinking(bool isThinking) {
  if (std::exchange(isThinking_, isThinking) != isThinking) listener_.onThinking(isThinking);
}

bool ReplyStream::hasTooManyCalls() const {
  return calls_.size() > maxCalls;
}

void ReplyStream::extend(std::string& text, std::string_view piece) {
  outputBytes_ += piece.size();
  text += piece;
}

void ReplyStream::reportInput(JsonView all, JsonView cacheRead, JsonView cacheWrite) {
  reported_.input = countIn(all);
  reported_.cacheRead = std::min(countIn(cacheRead), reported_.input);
  reported_.cacheWrite = std::min(countIn(cacheWrite), reported_.input - reported_.cacheRead);
}

std::int64_t ReplyStream::countIn(JsonView value, std::int64_t fallback) {
  return std::clamp<std::int64_t>(value.integer(fallback), 0, 1'000'000'000);
}

}  // namespace mcpstack::models
