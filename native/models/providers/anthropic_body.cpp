#include "native/models/providers/protocols.h"

namespace mcpstack::models {
namespace {

// Anthropic has two roles, which take turns: results are the user's, and come before their words.
struct AnthropicTurn {
  bool isAssistant = false;
  std::vector<Json> blocks;
};

Json textBlock(std::string_view text) {
  return Json::object({{"type", "text"}, {"text", text}});
}

void markCacheEnd(Json& block) {
  block.set("cache_control", Json::object({{"type", "ephemeral"}}));
}

Json toolUseBlock(const ToolCall& call) {
  return Json::object(
      {{"type", "tool_use"}, {"id", call.id}, {"name", call.name}, {"input", Json::literal(call.arguments)}});
}

void addBlocks(const ChatMessage& message, std::vector<Json>& blocks) {
  if (message.role == Speaker::tool) {
    blocks.push_back(Json::object(
        {{"type", "tool_result"}, {"tool_use_id", message.callId}, {"content", message.content}}));
    if (message.failed) blocks.back().add("is_error", true);
    return;
  }

  // A message with thoughts goes back block by block as it came, with a gap for each call.
  auto call = message.calls.begin();
  for (const JsonView block : message.reasoning.items()) {
    if (block.isObject()) {
      blocks.emplace_back(block);
    } else if (call != message.calls.end()) {
      blocks.push_back(toolUseBlock(*call++));
    }
  }
  if (!message.reasoning.isArray() && !trim(message.content).empty()) {
    blocks.push_back(textBlock(message.content));
  }
  for (; call != message.calls.end(); ++call) {
    blocks.push_back(toolUseBlock(*call));
  }
}

// The cache ends at the last block, for the next step, and just before the latest request, for the next
// turn: by then that request will have lost its page context.
Json anthropicMessages(const std::vector<ChatMessage>& messages) {
  const auto latestRequest = std::ranges::find_last(messages, Speaker::user, &ChatMessage::role).begin();
  std::vector<AnthropicTurn> turns;
  const auto endCacheHere = [&] {
    if (turns.empty()) return;
    Json& last = turns.back().blocks.back();
    if (!last["type"].string().ends_with("thinking")) markCacheEnd(last);
  };

  for (auto message = messages.begin(); message != messages.end(); ++message) {
    if (message == latestRequest) endCacheHere();
    const bool isAssistant = message->role == Speaker::assistant;
    if (turns.empty() || turns.back().isAssistant != isAssistant) turns.push_back({isAssistant});
    addBlocks(*message, turns.back().blocks);
    if (turns.back().blocks.empty()) turns.pop_back();
  }
  endCacheHere();

  Json list = Json::array();
  for (const AnthropicTurn& turn : turns) {
    list.push(
        Json::object({{"role", turn.isAssistant ? "assistant" : "user"}, {"content", toJson(turn.blocks)}}));
  }
  return list;
}

}  // namespace

Json anthropicBody(const ChatRequest& request) {
  Json body = Json::object({{"max_tokens", request.maxOutputTokens}});
  Json tools;
  for (const Tool& tool : request.tools) {
    Json json = Json::object({{"name", tool.name},
                              {"description", tool.description},
                              {"input_schema", Json::literal(tool.inputSchema)}});
    if (tools.size() + 1 == request.standingTools) markCacheEnd(json);
    tools.push(std::move(json));
  }
  if (tools.isArray()) body.add("tools", std::move(tools));

  // Tools come before the instructions in the cache, so this covers both. It makes four marks, which is the
  // limit.
  Json instructions = textBlock(request.instructions);
  markCacheEnd(instructions);
  if (!trim(request.instructions).empty()) body.add("system", Json::array({std::move(instructions)}));
  body.add("messages", anthropicMessages(request.messages));
  return body;
}

}  // namespace mcpstack::models
