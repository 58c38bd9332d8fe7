#include "native/models/openai_stream.h"

#include "native/models/provider_errors.h"
#include "shared/core/text.h"

namespace mcpstack::models {
namespace {

constexpr std::int64_t noIndex = -1;

}  // namespace

bool ChatStream::feed(std::string_view bytes) {
  const Result<> fed =
      parser_.feed(bytes, [this](std::string_view type, std::string_view data) { takeEvent(type, data); });
  if (!fed) error_ = Error{Code::upstream_failed, "The model provider sent an oversized event."};
  return !error_;
}

void ChatStream::takeEvent(std::string_view type, std::string_view data) {
  if (error_ || done_ || trim(data).empty()) return;
  if (trim(data) == "[DONE]") {
    done_ = true;
    return;
  }

  const Result<Json> parsed = Json::parse(data);
  if (!parsed) {
    error_ = Error{Code::upstream_failed, "The model provider sent an event that is not JSON."};
    return;
  }
  const Json& chunk = *parsed;
  if (type == "error" || chunk["error"].isObject() || chunk["error"].isString()) {
    error_ = providerError(0, chunk, apiKey_);
    return;
  }

  if (const JsonView usage = chunk["usage"]; usage.isObject()) {
    reply_.usage = Usage{usage["prompt_tokens"].integer(), usage["completion_tokens"].integer()};
  }
  takeChoice(chunk["choices"].at(0));
}

void ChatStream::takeChoice(JsonView choice) {
  const JsonView delta = choice["delta"];
  for (const std::string_view text : {delta["content"].string(), delta["refusal"].string()}) {
    if (!text.empty()) onText_(text);
  }
  for (const JsonView fragment : delta["tool_calls"].items()) {
    ToolCall& call = callFor(fragment);
    if (call.name.empty()) call.name = fragment["function"]["name"].string();
    call.arguments += fragment["function"]["arguments"].string();
  }
  if (const std::string_view reason = choice["finish_reason"].string(); !reason.empty()) {
    finishReason_ = reason;
  }
}

// Some providers give parallel calls one index, and some give none, so an id counts for more.
ToolCall& ChatStream::callFor(JsonView fragment) {
  const std::string_view id = fragment["id"].string();
  const std::int64_t index = fragment["index"].integer(noIndex);
  for (std::size_t position = reply_.calls.size(); position-- > 0;) {
    const bool sameId = id.empty() || id == reply_.calls[position].id;
    const bool sameIndex = index == noIndex || index == indexes_[position];
    if (sameId && sameIndex) return reply_.calls[position];
  }
  indexes_.push_back(index);
  return reply_.calls.emplace_back(ToolCall{.id = std::string(id)});
}

Result<Reply> ChatStream::finish() {
  if (error_) return std::unexpected(*error_);
  if (finishReason_.empty() && !done_) {
    return fail(Code::upstream_failed, "The model's answer broke off before its end. Try again.");
  }
  if (finishReason_ == "length") {
    return fail(Code::upstream_failed, "The model reached its length limit before it finished.");
  }
  if (finishReason_ == "content_filter") {
    return fail(Code::upstream_failed, "The model provider's content filter stopped the answer.");
  }
  if (finishReason_ == "error") return std::unexpected(providerError(0, {}, apiKey_));

  for (ToolCall& call : reply_.calls) {
    if (trim(call.arguments).empty()) call.arguments = "{}";
  }
  // With no reason given, only a call's own completeness shows that it was not cut short.
  const auto isWhole = [](const ToolCall& call) { return Json::parse(call.arguments).has_value(); };
  if (finishReason_.empty() && !std::ranges::all_of(reply_.calls, isWhole)) {
    return fail(Code::upstream_failed, "The model's answer broke off within a tool call. Try again.");
  }
  return std::move(reply_);
}

}  // namespace mcpstack::models
