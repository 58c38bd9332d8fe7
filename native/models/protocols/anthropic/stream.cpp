#include <map>

#include "native/models/protocols/anthropic/anthropic.h"

namespace mcpstack::models {
namespace {

class AnthropicStream final : public ReplyStream {
 public:
  using ReplyStream::ReplyStream;

 private:
  struct Block {
    // The block as the content_block_start event gave it.
    Json start;
    // The block's text, or its reasoning.
    std::string words;
    std::string signature;
    // The position of a tool_use among the calls.
    std::optional<std::size_t> call;
  };

  // Pings, and events and blocks of unknown types, are ignored.
  void takeEvent(JsonView event) override {
    const std::string_view type = event["type"].string();
    if (type == "message_start") {
      takeInputUsage(event["message"]["usage"]);
    } else if (type == "content_block_start") {
      startBlock(blocks_[event["index"].integer()], event["content_block"]);
    } else if (type == "content_block_delta") {
      extendBlock(blocks_[event["index"].integer()], event["delta"]);
    } else if (type == "message_delta") {
      stopReason_ = event["delta"]["stop_reason"].string(stopReason_);
      takeInputUsage(event["usage"]);
      reported_.output = countIn(event["usage"]["output_tokens"], reported_.output);
    }
  }

  // Counts are running totals, and input_tokens leaves out what the cache read or wrote.
  void takeInputUsage(JsonView usage) {
    uncachedInput_ = countIn(usage["input_tokens"], uncachedInput_);
    reported_.cacheRead = countIn(usage["cache_read_input_tokens"], reported_.cacheRead);
    reported_.cacheWrite = countIn(usage["cache_creation_input_tokens"], reported_.cacheWrite);
    reported_.input = uncachedInput_ + reported_.cacheRead + reported_.cacheWrite;
  }

  void startBlock(Block& block, JsonView start) {
    block = {start};
    extendBlock(block, start);
    if (start["type"].string().ends_with("thinking")) think();
    if (start["type"].string() != "tool_use") return;
    block.call = calls_.size();
    ToolCall& call = startCall(start["id"].string());
    extend(call.name, start["name"].string());
    if (start["input"].size() > 0) extend(call.arguments, start["input"].dump());
  }

  void extendBlock(Block& block, JsonView delta) {
    show(delta["text"].string());
    block.words += delta["text"].string();
    extend(block.words, delta["thinking"].string());
    block.signature += delta["signature"].string();
    if (block.call) extend(calls_[*block.call].arguments, delta["partial_json"].string());
  }

  Completed complete() override {
    if (stopReason_.empty()) return std::unexpected(incompleteStream());
    if (stopReason_ == "max_tokens") return std::unexpected(lengthLimitReached());
    if (stopReason_ == "model_context_window_exceeded") return std::unexpected(contextOverflow());
    if (stopReason_ == "refusal")
      return std::unexpected(permanentFailure("The model refused to answer this."));
    if (stopReason_ != "end_turn" && stopReason_ != "tool_use" && stopReason_ != "stop_sequence") {
      return std::unexpected(stoppedEarly(stopReason_));
    }
    return Completion{std::move(calls_), blocksToReplay()};
  }

  // Returns the blocks to send back in later requests, or null if none of them is reasoning.
  [[nodiscard]] Json blocksToReplay() const {
    Json blocks;
    bool hasThoughts = false;
    for (const auto& [index, block] : blocks_) {
      const std::string_view type = block.start["type"].string();
      hasThoughts = hasThoughts || type.ends_with("thinking");
      if (block.call) {
        blocks.push(Json());
      } else if (type == "thinking") {
        blocks.push(
            Json::object({{"type", type}, {"thinking", block.words}, {"signature", block.signature}}));
      } else if (type == "redacted_thinking") {
        blocks.push(block.start);
      } else if (type == "text" && !trim(block.words).empty()) {
        blocks.push(Json::object({{"type", type}, {"text", block.words}}));
      }
    }
    return hasThoughts ? blocks : Json();
  }

  std::map<std::int64_t, Block> blocks_;
  std::int64_t uncachedInput_ = 0;
  std::string stopReason_;
};

}  // namespace

std::unique_ptr<ReplyStream> anthropicStream(const Listener& listener, std::string_view apiKey) {
  return std::make_unique<AnthropicStream>(listener, apiKey);
}

}  // namespace mcpstack::models
