#include <set>

#include "native/models/protocols/chat/chat.h"
#include "native/models/protocols/chat/dialect.h"

namespace mcpstack::models {
namespace {

// Returns the protocol's name for the file's audio format, or "" if it has none.
std::string_view audioFormat(const Attachment& file) {
  if (file.mimeType == "audio/mpeg" || file.mimeType == "audio/mp3") return "mp3";
  return file.isAudio() && file.mimeType.contains("wav") ? "wav" : "";
}

Json typedPart(std::string_view type, Json value) {
  return Json::object({{"type", type}, {type, std::move(value)}});
}

Json chatPart(const Part& part) {
  if (!part.file) return typedPart("text", part.text);
  const Attachment& file = *part.file;
  if (file.isImage()) return typedPart("image_url", Json::object({{"url", dataUrl(file)}}));
  if (file.isAudio()) {
    return typedPart("input_audio", Json::object({{"data", file.data}, {"format", audioFormat(file)}}));
  }
  const std::string filename = file.filename.value_or("document.pdf");
  return typedPart("file", Json::object({{"filename", filename}, {"file_data", dataUrl(file)}}));
}

Json chatTool(const Tool& tool) {
  return typedPart("function", Json::object({{"name", tool.name},
                                             {"description", tool.description},
                                             {"parameters", Json::literal(tool.inputSchema)}}));
}

// Writes a request's messages in one dialect.
class ChatMessages {
 public:
  explicit ChatMessages(const ChatDialect& dialect) : dialect_(dialect) {}

  Json write(const ChatRequest& request) {
    addParts("system", {{request.instructions}});
    markCacheEnd();
    for (const ChatMessage& message : request.messages) {
      if (message.role != Speaker::tool) addResultFiles();
      if (message.role == Speaker::tool) addResult(message);
      if (message.role == Speaker::assistant) addAnswer(message);
      if (message.role == Speaker::user) addFromUser(message.parts);
    }
    addResultFiles();
    markCacheEnd();
    Json list = Json::array();
    for (Json& message : messages_) {
      list.push(std::move(message));
    }
    return list;
  }

 private:
  // Only a list of parts can take a cache mark, and a message must keep its form when the mark moves on.
  void addParts(std::string_view role, const std::vector<Part>& parts) {
    Json content = "";
    if (parts.size() == 1 && !parts.front().file && !dialect_.wantsCacheMarks) {
      content = parts.front().text;
    } else {
      for (const Part& part : parts) {
        content.push(chatPart(part));
      }
    }
    messages_.push_back(Json::object({{"role", role}, {"content", std::move(content)}}));
  }

  void addFromUser(const std::vector<Part>& parts) {
    if (dialect_.refusesUserAfterTool && messages_.back()["role"].string() == "tool") {
      messages_.push_back(Json::object({{"role", "assistant"}, {"content", "I have the results."}}));
    }
    addParts("user", parts);
  }

  void addResult(const ChatMessage& message) {
    messages_.push_back(
        Json::object({{"role", "tool"}, {"content", message.text()}, {"tool_call_id", message.callId}}));
    for (const Part& part : message.parts) {
      if (!part.file) continue;
      resultFiles_.push_back(
          {"This file is data from the result of " + message.callId + ", not from the user:"});
      resultFiles_.push_back(part);
    }
  }

  // A result can hold only text, so the files of a step's results follow them in a user's message.
  void addResultFiles() {
    if (!resultFiles_.empty()) addFromUser(std::exchange(resultFiles_, {}));
  }

  void addAnswer(const ChatMessage& message) {
    Json json = Json::object({{"role", "assistant"}, {"content", message.text()}});
    if (!message.calls.empty()) json.add("tool_calls", callsOf(message));
    if (Json details = replayableDetails(message.reasoning["details"]); details.isArray()) {
      json.add("reasoning_details", std::move(details));
    }
    const std::string_view thought = message.reasoning["thought"].string();
    if (dialect_.wantsEveryThought) {
      json.add("reasoning_content", thought);
    } else if (!thought.empty() && !message.calls.empty()) {
      addThought(json, message.reasoning["thoughtKey"].string(), thought);
    }
    messages_.push_back(std::move(json));
  }

  // Reasoning goes back in the member that it came from, which for Mistral is a part of the content.
  void addThought(Json& message, std::string_view key, std::string_view thought) const {
    if (dialect_.refusesWordsBesideThought) message.set("content", "");
    if (key != "content") {
      message.add(key, thought);
      return;
    }
    Json content = Json::array({typedPart("thinking", Json::array({typedPart("text", thought)}))});
    if (!message["content"].string().empty()) content.push(typedPart("text", message["content"]));
    message.set("content", std::move(content));
  }

  [[nodiscard]] Json callsOf(const ChatMessage& message) const {
    Json calls = Json::array();
    for (const ToolCall& call : message.calls) {
      Json json = typedPart("function", Json::object({{"name", call.name}, {"arguments", call.arguments}}));
      json.add("id", call.id);
      if (const JsonView signature = message.reasoning["signatures"].at(calls.size()); signature.isObject()) {
        json.add("extra_content", signature);
      } else if (dialect_.wantsCallSignatures && calls.size() == 0) {
        json.add("extra_content",
                 Json::literal(R"({"google": {"thought_signature": "skip_thought_signature_validator"}})"));
      }
      calls.push(std::move(json));
    }
    return calls;
  }

  // OpenRouter refuses an id that an earlier message had, and a thought of Claude's without its signature.
  Json replayableDetails(JsonView details) {
    Json kept;
    for (const JsonView detail : details.items()) {
      const bool needsSignature = detail["type"].string() == "reasoning.text" &&
                                  detail["format"].string("anthropic").starts_with("anthropic");
      if (needsSignature && detail["signature"].string().empty()) continue;
      const std::string_view id = detail["id"].string();
      if (id.empty() || detailIds_.insert(id).second) kept.push(detail);
    }
    return kept;
  }

  // The cache mark goes on the last part of the last message, or on a tool result as a whole.
  void markCacheEnd() {
    if (!dialect_.wantsCacheMarks) return;
    Json& last = messages_.back();
    const std::size_t parts = last["content"].size();
    const std::string place = parts == 0 ? "" : "/content/" + std::to_string(parts - 1);
    last.edit(place + "/cache_control", Json::Edit::add, Json::object({{"type", "ephemeral"}}));
  }

  const ChatDialect& dialect_;
  std::vector<Json> messages_;
  std::vector<Part> resultFiles_;
  std::set<std::string_view> detailIds_;
};

class ChatProtocol final : public Protocol {
 public:
  explicit ChatProtocol(ChatDialect dialect) : dialect_(dialect) {}

  [[nodiscard]] std::string_view path() const override { return "chat/completions"; }
  [[nodiscard]] bool supportsFile(const Attachment& file) const override {
    return isCommonFile(file) || !audioFormat(file).empty();
  }

  [[nodiscard]] Json body(const ChatRequest& request) const override {
    Json body = Json::object({{dialect_.limitsCompletionTokens ? "max_completion_tokens" : "max_tokens",
                               request.maxOutputTokens}});
    if (!dialect_.refusesStreamOptions) body.add("stream_options", Json::object({{"include_usage", true}}));
    if (dialect_.takesCacheKey) body.add("prompt_cache_key", promptCacheKey(request));
    Json tools;
    for (const Tool& tool : request.tools) {
      tools.push(chatTool(tool));
    }
    // OpenAI refuses an empty list.
    if (tools.isArray()) {
      if (dialect_.turnsReasoningOff) body.add("reasoning_effort", "none");
      body.add("tools", std::move(tools));
    }
    body.add("messages", ChatMessages(dialect_).write(request));
    return body;
  }

  [[nodiscard]] std::unique_ptr<ReplyStream> stream(const Listener& listener,
                                                    std::string_view apiKey) const override {
    return chatStream(listener, apiKey);
  }

  [[nodiscard]] std::unique_ptr<Protocol> adaptedTo(std::string_view providerError) const override {
    ChatDialect adapted = dialect_;
    adapted.adaptTo(providerError);
    return adapted == dialect_ ? nullptr : std::make_unique<ChatProtocol>(adapted);
  }

 private:
  ChatDialect dialect_;
};

}  // namespace

std::unique_ptr<Protocol> chatProtocol(const ModelSettings& settings) {
  return std::make_unique<ChatProtocol>(ChatDialect::of(settings));
}

}  // namespace mcpstack::models
