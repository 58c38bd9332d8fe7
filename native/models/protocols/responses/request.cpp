#include "native/models/protocols/responses/responses.h"

namespace mcpstack::models {
namespace {

Json inputPart(const Part& part) {
  if (!part.file) return Json::object({{"type", "input_text"}, {"text", part.text}});
  const Attachment& file = *part.file;
  if (file.isImage()) {
    return Json::object({{"type", "input_image"}, {"image_url", dataUrl(file)}, {"detail", "auto"}});
  }
  return Json::object({{"type", "input_file"},
                       {"filename", file.filename.value_or("document.pdf")},
                       {"file_data", dataUrl(file)}});
}

Json inputContent(const ChatMessage& message) {
  if (!message.hasFiles()) return message.text();
  Json content;
  for (const Part& part : message.parts) {
    content.push(inputPart(part));
  }
  return content;
}

Json callItem(const ToolCall& call) {
  return Json::object(
      {{"type", "function_call"}, {"call_id", call.id}, {"name", call.name}, {"arguments", call.arguments}});
}

// Items are sent back in the order in which they came. For a call, the stored item has only its type and id.
void addOutputItems(const ChatMessage& message, Json& input) {
  auto call = message.calls.begin();
  for (const JsonView item : message.reasoning.items()) {
    if (item["type"].string() != "function_call") {
      input.push(item);
    } else if (call != message.calls.end()) {
      Json replayed = callItem(*call++);
      if (item["id"].isString()) replayed.add("id", item["id"]);
      input.push(std::move(replayed));
    }
  }
  if (!message.reasoning.isArray() && !message.parts.empty()) {
    input.push(Json::object({{"role", "assistant"}, {"content", message.text()}}));
  }
  for (; call != message.calls.end(); ++call) {
    input.push(callItem(*call));
  }
}

Json inputItems(const std::vector<ChatMessage>& messages) {
  Json input = Json::array();
  for (const ChatMessage& message : messages) {
    if (message.role == Speaker::assistant) {
      addOutputItems(message, input);
    } else if (message.role == Speaker::tool) {
      input.push(Json::object({{"type", "function_call_output"},
                               {"call_id", message.callId},
                               {"output", inputContent(message)}}));
    } else {
      input.push(Json::object({{"role", "user"}, {"content", inputContent(message)}}));
    }
  }
  return input;
}

class ResponsesProtocol final : public Protocol {
 public:
  explicit ResponsesProtocol(bool reasons) : reasons_(reasons) {}

  [[nodiscard]] std::string_view path() const override { return "responses"; }
  [[nodiscard]] bool supportsFile(const Attachment& file) const override { return isCommonFile(file); }

  [[nodiscard]] Json body(const ChatRequest& request) const override {
    Json body = Json::object({{"store", false},
                              {"max_output_tokens", request.maxOutputTokens},
                              {"prompt_cache_key", promptCacheKey(request)}});
    if (reasons_) body.add("include", Json::array({"reasoning.encrypted_content"}));
    Json tools;
    for (const Tool& tool : request.tools) {
      // Strict mode would have the model fill in every optional argument.
      tools.push(Json::object({{"type", "function"},
                               {"name", tool.name},
                               {"description", tool.description},
                               {"parameters", Json::literal(tool.inputSchema)},
                               {"strict", false}}));
    }
    if (tools.isArray()) body.add("tools", std::move(tools));
    body.add("instructions", request.instructions).add("input", inputItems(request.messages));
    return body;
  }

  [[nodiscard]] std::unique_ptr<ReplyStream> stream(const Listener& listener,
                                                    std::string_view apiKey) const override {
    return responsesStream(listener, apiKey);
  }

  [[nodiscard]] std::unique_ptr<Protocol> adaptedTo(std::string_view providerError) const override {
    const bool refusesInclude =
        mentionsAny(providerError, {"encrypted content is not supported", R"("param":"include)"});
    return reasons_ && refusesInclude ? std::make_unique<ResponsesProtocol>(false) : nullptr;
  }

 private:
  // A model that does not reason refuses to be asked for its reasoning.
  bool reasons_;
};

}  // namespace

std::unique_ptr<Protocol> responsesProtocol(const ModelSettings& settings) {
  return std::make_unique<ResponsesProtocol>(!settings.id.starts_with("gpt-4"));
}

}  // namespace mcpstack::models
