#include "native/models/providers/protocols.h"

namespace mcpstack::models {
namespace {

class OpenAiStream final : public ReplyStream {
 public:
  using ReplyStream::ReplyStream;

 private:
  static constexpr std::int64_t noIndex = -1;

  // What is known of a call besides its ToolCall.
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
    show(delta["content"].string());
    show(delta["refusal"].string());
    takeReasoning(delta);
    for (const JsonView fragment : delta["tool_calls"].items()) {
      if (!hasTooManyCalls()) takeFragment(fragment);
    }
    if (const std::string_view reason = choice["finish_reason"].string(); !reason.empty()) {
      finishReason_ = reason;
    }
  }

  void takeUsage(JsonView usage) {
    const JsonView details = usage["prompt_tokens_details"];
    reported_.input = countIn(usage["prompt_tokens"]);
    // Some providers count thinking only in the total.
    reported_.output =
        std::max(countIn(usage["completion_tokens"]), countIn(usage["total_tokens"]) - reported_.input);
    reported_.cacheRead = std::min(countIn(details["cached_tokens"]), reported_.input);
    reported_.cacheWrite =
        std::min(countIn(details["cache_write_tokens"]), reported_.input - reported_.cacheRead);
  }

  void takeReasoning(JsonView delta) {
    for (const JsonView piece : delta["reasoning_details"].items()) {
      takeDetail(piece);
    }
    // vLLM has gone by both names, and some versions send both.
    const std::string_view key = delta["reasoning_content"].isString() ? "reasoning_content" : "reasoning";
    if (delta[key].string().empty()) return;
    thoughtKey_ = key;
    extend(thought_, delta[key].string());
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

  // Some providers give parallel calls one index, and some give none, so an id counts for more. With
  // no id either, a name after a whole call starts the next.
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
    calls_.push_back({.id = std::string(id)});
    return calls_.size() - 1;
  }

  // The test of its end spares most fragments of a long call the parsing of all before them.
  static bool isWhole(const ToolCall& call) {
    return trim(call.arguments).ends_with('}') && Json::parse(call.arguments);
  }

  Completed complete() override {
    if (finishReason_.empty() && !sawDone_) return std::unexpected(brokenOff());
    if (finishReason_ == "length") return std::unexpected(lengthLimit());
    if (finishReason_ == "content_filter") {
      return std::unexpected(lastingFailure("The model provider's content filter stopped the answer."));
    }
    if (finishReason_ == "error") {
      return std::unexpected(passingFailure("The model provider reported an error."));
    }
    // With no reason given, only a call's own completeness shows that it was not cut short.
    if (finishReason_.empty() && !std::ranges::all_of(calls_, isWhole)) {
      return std::unexpected(passingFailure("The model's answer broke off within a tool call. Try again."));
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
    } else if (!thought_.empty() && !calls_.empty()) {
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

std::unique_ptr<ReplyStream> openAiStream(const OnText& onText, std::string_view apiKey) {
  return std::make_unique<OpenAiStream>(onText, apiKey);
}

}  // namespace mcpstack::models
