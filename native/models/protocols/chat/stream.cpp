#include "native/models/protocols/chat/chat.h"

namespace mcpstack::models {
namespace {

class ChatStream final : public ReplyStream {
 public:
  using ReplyStream::ReplyStream;

 private:
  static constexpr std::int64_t noIndex = -1;

  // What the stream has said about a call, besides what its ToolCall holds.
  struct CallNotes {
    std::int64_t index = noIndex;
    Json signature;
  };

  // One of OpenRouter's reasoning_details.
  struct Detail {
    Json members;
    std::string words;
  };

  void takeEvent(JsonView event) override {
    if (const JsonView usage = event["usage"]; usage.isObject()) takeUsage(usage);

    const JsonView choice = event["choices"].at(0);
    const JsonView delta = choice["delta"];
    takeReasoning(delta);
    takeContent(delta["content"]);
    show(delta["refusal"].string());
    for (const JsonView fragment : delta["tool_calls"].items()) {
      if (!hasTooManyCalls()) takeFragment(fragment);
    }
    if (const std::string_view reason = choice["finish_reason"].string(); !reason.empty()) {
      finishReason_ = reason;
    }
  }

  // Mistral sends a list of parts, with its thoughts among them.
  void takeContent(JsonView content) {
    show(content.string());
    for (const JsonView part : content.items()) {
      for (const JsonView thought : part["thinking"].items()) {
        takeThought("content", thought["text"].string());
      }
      show(part["text"].string());
    }
  }

  void takeThought(std::string_view key, std::string_view piece) {
    if (piece.empty()) return;
    think();
    thoughtKey_ = key;
    extend(thought_, piece);
  }

  void takeUsage(JsonView usage) {
    const JsonView details = usage["prompt_tokens_details"];
    // The second name is DeepSeek's.
    const JsonView cached =
        details["cached_tokens"].exists() ? details["cached_tokens"] : usage["prompt_cache_hit_tokens"];
    reportInput(usage["prompt_tokens"], cached, details["cache_write_tokens"]);
    // Some providers count thinking only in the total.
    reported_.output =
        std::max(countIn(usage["completion_tokens"]), countIn(usage["total_tokens"]) - reported_.input);
  }

  void takeReasoning(JsonView delta) {
    for (const JsonView piece : delta["reasoning_details"].items()) {
      // A signature may follow the answer's last words.
      if (!piece[wordsKey(piece)].string().empty()) think();
      takeDetail(piece);
    }
    // vLLM has gone by both names, and some versions send both.
    const std::string_view key = delta["reasoning_content"].isString() ? "reasoning_content" : "reasoning";
    takeThought(key, delta[key].string());
  }

  static std::string_view wordsKey(JsonView detail) {
    return detail["type"].string() == "reasoning.summary" ? "summary" : "text";
  }

  // Text comes in pieces with its signature last. Encrypted details come whole.
  void takeDetail(JsonView piece) {
    const auto agreesOn = [&](std::string_view key) {
      return piece[key].dump() == details_.back().members[key].dump();
    };
    const bool continues =
        !details_.empty() && !piece["data"].exists() && agreesOn("type") && agreesOn("index");
    Detail& detail = continues ? details_.back() : details_.emplace_back();
    detail.words += piece[wordsKey(piece)].string();
    for (const auto [key, value] : piece.members()) {
      if (!value.isNull() && value != Json("")) detail.members.set(key, value);
    }
  }

  void takeFragment(JsonView fragment) {
    const std::size_t position = positionFor(fragment);
    ToolCall& call = calls_[position];
    const JsonView function = fragment["function"];
    if (call.name.empty()) extend(call.name, function["name"].string());
    const JsonView arguments = function["arguments"];
    extend(call.arguments, arguments.isObject() ? arguments.dump() : arguments.copyString());
    if (fragment["extra_content"].isObject()) notes_[position].signature = fragment["extra_content"];
  }

  // Finds the call that a fragment continues, or starts a new one. Some providers give parallel calls the
  // same index or none, so the id decides first. Without an id, a name that follows a complete call starts
  // the next.
  std::size_t positionFor(JsonView fragment) {
    const std::string_view id = fragment["id"].string();
    const std::int64_t index = fragment["index"].integer(noIndex);
    const bool isNamedWithoutId = id.empty() && !fragment["function"]["name"].string().empty();
    for (std::size_t position = calls_.size(); position-- > 0;) {
      const bool sameId = id.empty() || id == calls_[position].id;
      const bool sameIndex = index == noIndex || index == notes_[position].index;
      if (!sameId || !sameIndex) continue;
      if (isNamedWithoutId && isWhole(calls_[position])) break;
      return position;
    }
    notes_.push_back({index});
    startCall(id);
    return calls_.size() - 1;
  }

  // The last character is checked first, so that a long call is not parsed again for every fragment.
  static bool isWhole(const ToolCall& call) {
    return trim(call.arguments).ends_with('}') && Json::parse(call.arguments);
  }

  Completed complete() override {
    if (finishReason_.empty() && !sawDone_) return std::unexpected(incompleteStream());
    if (finishReason_ == "length" || finishReason_ == "model_length")
      return std::unexpected(lengthLimitReached());
    if (finishReason_.starts_with("content_filter")) return std::unexpected(contentFiltered());
    // Servers have many names for a proper end, such as "eos", so it is the failures that are listed.
    if (mentionsAny(lowercase(finishReason_), {"error", "abort", "insufficient", "malformed"})) {
      return std::unexpected(stoppedEarly(finishReason_));
    }
    // With no reason given, only a call's own completeness shows that it was not cut short.
    if (finishReason_.empty() && !std::ranges::all_of(calls_, isWhole)) {
      return std::unexpected(transientFailure("The model's answer broke off within a tool call. Try again."));
    }
    Json reasoning = reasoningToReplay();
    return Completion{std::move(calls_), std::move(reasoning)};
  }

  Json reasoningToReplay() {
    Json reasoning;
    Json signatures;
    for (const CallNotes& notes : notes_) {
      signatures.push(notes.signature);
    }
    if (std::ranges::any_of(signatures.items(), &JsonView::isObject)) reasoning.add("signatures", signatures);

    Json details;
    for (Detail& detail : details_) {
      if (!detail.words.empty()) detail.members.set(wordsKey(detail.members), detail.words);
      details.push(std::move(detail.members));
    }
    if (details.isArray()) {
      reasoning.add("details", std::move(details));
    } else if (!thought_.empty() && (!calls_.empty() || thoughtKey_ == "reasoning_content")) {
      reasoning.add("thought", thought_).add("thoughtKey", thoughtKey_);
    }
    return reasoning;
  }

  std::vector<CallNotes> notes_;
  std::vector<Detail> details_;
  std::string thought_;
  std::string_view thoughtKey_;
  std::string finishReason_;
};

}  // namespace

std::unique_ptr<ReplyStream> chatStream(const Listener& listener, std::string_view apiKey) {
  return std::make_unique<ChatStream>(listener, apiKey);
}

}  // namespace mcpstack::models
