#include "native/models/protocols/responses/responses.h"

namespace mcpstack::models {
namespace {

class ResponsesStream final : public ReplyStream {
 public:
  using ReplyStream::ReplyStream;

 private:
  // Calls and reasoning are taken only when their item is done, since an earlier copy may be partial.
  void takeEvent(JsonView event) override {
    const std::string_view type = event["type"].string();
    if (type == "response.output_text.delta" || type == "response.refusal.delta") {
      showWords(event["delta"].string());
    } else if (type == "response.output_item.added") {
      startItem(event["item"]["type"].string());
    } else if (type == "response.output_item.done") {
      takeItem(event["item"]);
    } else if (type == "response.completed" || type == "response.incomplete" || type == "response.failed") {
      takeEnd(type, event["response"]);
    }
  }

  void startItem(std::string_view type) {
    type == "reasoning" ? think() : stopThinking();
    startsParagraph_ = !words_.empty() || startsParagraph_;
    words_.clear();
  }

  // One response may have several messages, such as a remark and then the answer.
  void showWords(std::string_view delta) {
    if (delta.empty()) return;
    if (std::exchange(startsParagraph_, false)) show("\n\n");
    show(delta);
    words_ += delta;
  }

  void takeItem(JsonView item) {
    const std::string_view type = item["type"].string();
    Json kept = Json::object({{"type", type}});
    if (item["id"].isString()) kept.add("id", item["id"]);
    if (type == "function_call") {
      ToolCall& call = startCall(item["call_id"].string());
      extend(call.name, item["name"].string());
      extend(call.arguments, item["arguments"].string());
    } else if (type == "reasoning" && item["encrypted_content"].isString()) {
      hasReasoning_ = true;
      kept.add("summary", item["summary"].isArray() ? Json(item["summary"]) : Json::array());
      kept.add("encrypted_content", item["encrypted_content"]);
    } else if (type == "message" && !words_.empty()) {
      const Json text =
          Json::object({{"type", "output_text"}, {"text", words_}, {"annotations", Json::array()}});
      kept.add("role", "assistant").add("status", "completed").add("content", Json::array({text}));
      if (item["phase"].isString()) kept.add("phase", item["phase"]);
    } else {
      return;
    }
    items_.push(std::move(kept));
  }

  void takeEnd(std::string_view type, JsonView response) {
    const JsonView usage = response["usage"];
    const JsonView details = usage["input_tokens_details"];
    reportInput(usage["input_tokens"], details["cached_tokens"], details["cache_write_tokens"]);
    reported_.output = countIn(usage["output_tokens"]);

    const std::string_view reason = response["incomplete_details"]["reason"].string("incomplete");
    if (type == "response.completed") {
      earlyEnd_.reset();
    } else if (type == "response.failed") {
      earlyEnd_ = failureIn(response["error"]);
    } else if (reason == "max_output_tokens") {
      earlyEnd_ = lengthLimitReached();
    } else {
      earlyEnd_ = reason == "content_filter" ? contentFiltered() : stoppedEarly(reason);
    }
  }

  Completed complete() override {
    if (earlyEnd_) return std::unexpected(*earlyEnd_);
    return Completion{std::move(calls_), hasReasoning_ ? std::move(items_) : itemsWithoutIds()};
  }

  // OpenAI refuses an item's id without the reasoning that preceded it. Only a message's phase is then worth
  // keeping, so this returns null if no item has one.
  [[nodiscard]] Json itemsWithoutIds() const {
    Json items;
    bool hasPhase = false;
    for (const JsonView item : items_.items()) {
      Json plain = Json::object({{"type", item["type"]}});
      if (item["role"].exists())
        plain.add("role", item["role"]).add("content", item.pointer("/content/0/text"));
      if (item["phase"].exists()) plain.add("phase", item["phase"]);
      hasPhase = hasPhase || item["phase"].exists();
      items.push(std::move(plain));
    }
    return hasPhase ? items : Json();
  }

  Json items_;
  bool hasReasoning_ = false;
  // The text of the message that is being written.
  std::string words_;
  bool startsParagraph_ = false;
  std::optional<ProviderFailure> earlyEnd_ = incompleteStream();
};

}  // namespace

std::unique_ptr<ReplyStream> responsesStream(const Listener& listener, std::string_view apiKey) {
  return std::make_unique<ResponsesStream>(listener, apiKey);
}

}  // namespace mcpstack::models
