#include <set>

#include "native/base/crypto.h"
#include "native/models/providers/protocols.h"

namespace mcpstack::models {
namespace {

Json openAiTool(const Tool& tool) {
  return Json::object({{"type", "function"},
                       {"function", Json::object({{"name", tool.name},
                                                  {"description", tool.description},
                                                  {"parameters", Json::literal(tool.inputSchema)}})}});
}

Json openAiCalls(const ChatMessage& message) {
  Json calls = Json::array();
  for (const ToolCall& call : message.calls) {
    Json json =
        Json::object({{"id", call.id},
                      {"type", "function"},
                      {"function", Json::object({{"name", call.name}, {"arguments", call.arguments}})}});
    const JsonView signature = message.reasoning["signatures"].at(calls.size());
    if (signature.isObject()) json.add("extra_content", signature);
    calls.push(std::move(json));
  }
  return calls;
}

// OpenRouter refuses an id that an earlier message had, and a thought of Claude's without its signature.
Json replayableDetails(JsonView details, std::set<std::string_view>& sentIds) {
  Json kept;
  for (const JsonView detail : details.items()) {
    const bool needsSignature = detail["type"].string() == "reasoning.text" &&
                                detail["format"].string("anthropic").starts_with("anthropic");
    if (needsSignature && detail["signature"].string().empty()) continue;
    const std::string_view id = detail["id"].string();
    if (id.empty() || sentIds.insert(id).second) kept.push(detail);
  }
  return kept;
}

Json openAiMessage(const ChatMessage& message, std::set<std::string_view>& sentIds) {
  Json json = Json::object({{"role", nameOf(message.role)}, {"content", message.content}});
  if (message.role == Speaker::tool) json.add("tool_call_id", message.callId);
  if (!message.calls.empty()) json.add("tool_calls", openAiCalls(message));

  if (Json details = replayableDetails(message.reasoning["details"], sentIds); details.isArray()) {
    json.add("reasoning_details", std::move(details));
  }
  if (const JsonView thought = message.reasoning["thought"]; thought.isString()) {
    json.add(message.reasoning["thoughtKey"].string(), thought);
    // The chat template of gpt-oss fails on a message with words, thoughts and calls together.
    json.set("content", "");
  }
  return json;
}

}  // namespace

Json openAiBody(const ChatRequest& request, bool isOpenAiItself) {
  Json body =
      Json::object({{"stream_options", Json::object({{"include_usage", true}})},
                    {isOpenAiItself ? "max_completion_tokens" : "max_tokens", request.maxOutputTokens}});
  Json tools;
  for (const Tool& tool : request.tools) {
    tools.push(openAiTool(tool));
  }
  if (isOpenAiItself) body.add("prompt_cache_key", digest(request.instructions + tools.dump()).substr(0, 32));
  // OpenAI refuses an empty list.
  if (tools.isArray()) body.add("tools", std::move(tools));

  Json messages = Json::array({Json::object({{"role", "system"}, {"content", request.instructions}})});
  std::set<std::string_view> sentIds;
  for (const ChatMessage& message : request.messages) {
    messages.push(openAiMessage(message, sentIds));
  }
  body.add("messages", std::move(messages));
  return body;
}

}  // namespace mcpstack::models
