#include "native/models/openai_request.h"

#include "native/models/prompt_text.h"

namespace mcpstack::models {
namespace {

Json chatTool(const Tool& tool) {
  return Json::object({{"type", "function"},
                       {"function", Json::object({{"name", tool.name},
                                                  {"description", tool.description},
                                                  {"parameters", Json::literal(tool.inputSchema)}})}});
}

Json chatMessage(const Message& message) {
  Json json = Json::object({{"role", nameOf(message.role)}});
  if (message.role == Speaker::tool) {
    json.add("tool_call_id", message.callId.value_or("")).add("content", message.content);
    return json;
  }
  json.add("content", message.content);
  if (message.calls.empty()) return json;

  Json calls = Json::array();
  for (const ToolCall& call : message.calls) {
    calls.push(
        Json::object({{"id", call.id},
                      {"type", "function"},
                      {"function", Json::object({{"name", call.name}, {"arguments", call.arguments}})}}));
  }
  json.add("tool_calls", std::move(calls));
  return json;
}

// The page goes into the latest user message. That leaves all before it cacheable, and suits chat
// templates that allow only one system message and no two user messages in a row.
Json chatMessages(const Prompt& prompt) {
  const std::vector<Message> history = fitHistory(prompt.messages);
  const Message* latestRequest = nullptr;
  for (const Message& message : history) {
    if (message.role == Speaker::user) latestRequest = &message;
  }

  Json messages = Json::array({Json::object({{"role", "system"}, {"content", prompt.instructions}})});
  for (const Message& message : history) {
    Json json = chatMessage(message);
    if (&message == latestRequest) json.set("content", withPageContext(message.content, prompt.context));
    messages.push(std::move(json));
  }
  return messages;
}

}  // namespace

Json chatRequest(std::string_view model, const Prompt& prompt) {
  Json request = Json::object({{"model", model},
                               {"stream", true},
                               {"stream_options", Json::object({{"include_usage", true}})},
                               {"messages", chatMessages(prompt)}});
  // OpenAI refuses an empty list.
  if (prompt.tools.empty()) return request;

  Json tools = Json::array();
  for (const Tool& tool : prompt.tools) {
    tools.push(chatTool(tool));
  }
  request.add("tools", std::move(tools));
  return request;
}

}  // namespace mcpstack::models
