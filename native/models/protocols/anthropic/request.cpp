#include "native/models/protocols/anthropic/anthropic.h"

namespace mcpstack::models {
namespace {

// Anthropic's two roles must alternate. Tool results belong to the user's turn, and come before the user's
// text.
struct AnthropicTurn {
  bool isAssistant = false;
  std::vector<Json> blocks;
};

void markCacheEnd(Json& block) {
  block.set("cache_control", Json::object({{"type", "ephemeral"}}));
}

Json contentBlock(const Part& part) {
  if (!part.file) return Json::object({{"type", "text"}, {"text", part.text}});
  const Attachment& file = *part.file;
  return Json::object(
      {{"type", file.isImage() ? "image" : "document"},
       {"source", Json::object({{"type", "base64"}, {"media_type", file.mimeType}, {"data", file.data}})}});
}

Json toolUseBlock(const ToolCall& call) {
  return Json::object(
      {{"type", "tool_use"}, {"id", call.id}, {"name", call.name}, {"input", Json::literal(call.arguments)}});
}

Json toolResultBlock(const ChatMessage& message) {
  Json block = Json::object({{"type", "tool_result"}, {"tool_use_id", message.callId}});
  if (message.hasFiles()) {
    Json content;
    for (const Part& part : message.parts) {
      content.push(contentBlock(part));
    }
    block.add("content", std::move(content));
  } else {
    block.add("content", message.text());
  }
  if (message.failed) block.add("is_error", true);
  return block;
}

void addBlocks(const ChatMessage& message, std::vector<Json>& blocks) {
  if (message.role == Speaker::tool) {
    blocks.push_back(toolResultBlock(message));
    return;
  }

  // A message with reasoning is sent back block by block as it came. A null block marks the place of a call.
  auto call = message.calls.begin();
  for (const JsonView block : message.reasoning.items()) {
    if (block.isObject()) {
      blocks.emplace_back(block);
    } else if (call != message.calls.end()) {
      blocks.push_back(toolUseBlock(*call++));
    }
  }
  if (!message.reasoning.isArray()) {
    std::ranges::transform(message.parts, std::back_inserter(blocks), contentBlock);
  }
  std::transform(call, message.calls.end(), std::back_inserter(blocks), toolUseBlock);
}

Json anthropicMessages(const std::vector<ChatMessage>& messages) {
  std::vector<AnthropicTurn> turns;
  for (const ChatMessage& message : messages) {
    const bool isAssistant = message.role == Speaker::assistant;
    if (turns.empty() || turns.back().isAssistant != isAssistant) turns.push_back({isAssistant});
    addBlocks(message, turns.back().blocks);
    if (turns.back().blocks.empty()) turns.pop_back();
  }

  // The end of the previous request is marked too, since Anthropic searches its cache only twenty blocks
  // back.
  for (AnthropicTurn& turn : turns | std::views::reverse | std::views::take(3)) {
    if (!turn.isAssistant) markCacheEnd(turn.blocks.back());
  }

  Json list = Json::array();
  for (const AnthropicTurn& turn : turns) {
    list.push(
        Json::object({{"role", turn.isAssistant ? "assistant" : "user"}, {"content", toJson(turn.blocks)}}));
  }
  return list;
}

class AnthropicProtocol final : public Protocol {
 public:
  [[nodiscard]] std::string_view path() const override { return "v1/messages"; }
  [[nodiscard]] Headers headers() const override { return {{"anthropic-version", "2023-06-01"}}; }
  [[nodiscard]] bool supportsFile(const Attachment& file) const override { return isCommonFile(file); }

  [[nodiscard]] Json body(const ChatRequest& request) const override {
    Json body = Json::object({{"max_tokens", request.maxOutputTokens}});
    Json tools;
    for (const Tool& tool : request.tools) {
      tools.push(Json::object({{"name", tool.name},
                               {"description", tool.description},
                               {"input_schema", Json::literal(tool.inputSchema)}}));
    }
    if (tools.isArray()) body.add("tools", std::move(tools));

    // Tools come before the instructions in the cache, so this mark lets all of an agent's threads share
    // both.
    Json instructions = contentBlock({request.instructions});
    markCacheEnd(instructions);
    if (!trim(request.instructions).empty()) body.add("system", Json::array({std::move(instructions)}));
    body.add("messages", anthropicMessages(request.messages));
    return body;
  }

  [[nodiscard]] std::unique_ptr<ReplyStream> stream(const Listener& listener,
                                                    std::string_view apiKey) const override {
    return anthropicStream(listener, apiKey);
  }
};

}  // namespace

std::unique_ptr<Protocol> anthropicProtocol(const ModelSettings& /*settings*/) {
  return std::make_unique<AnthropicProtocol>();
}

}  // namespace mcpstack::models
