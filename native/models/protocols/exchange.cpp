#include "native/models/protocols/exchange.h"

#include <format>

#include "shared/core/text.h"

namespace mcpstack::models {
namespace {

// Providers add tokens of their own around each message, call and tool.
constexpr std::size_t framingBytes = 40;

// Providers scale an image down to a few thousand tokens, while a document's tokens grow with its size.
std::size_t estimatedBytesOf(const Attachment& file) {
  constexpr std::size_t imageBytes = 6000;
  return std::max(imageBytes, file.data.size() / (file.isImage() ? 128 : 16));
}

}  // namespace

void ChatMessage::addText(std::string_view text) {
  if (trim(text).empty()) return;
  if (parts.empty() || parts.back().file) {
    parts.push_back({std::string(text)});
  } else {
    parts.back().text.append("\n\n").append(text);
  }
}

std::string ChatMessage::text() const {
  std::string joined;
  for (const Part& part : parts) {
    if (!joined.empty() && !part.file) joined += "\n\n";
    joined += part.text;
  }
  return joined;
}

bool ChatMessage::hasFiles() const {
  return std::ranges::any_of(parts, [](const Part& part) { return part.file.has_value(); });
}

std::size_t ChatMessage::estimatedBytes() const {
  std::size_t bytes = framingBytes + (reasoning.isNull() ? 0 : reasoning.dump().size());
  for (const Part& part : parts) {
    bytes += part.file ? estimatedBytesOf(*part.file) : part.text.size();
  }
  for (const ToolCall& call : calls) {
    bytes += framingBytes + call.name.size() + call.arguments.size();
  }
  return bytes;
}

std::size_t ChatRequest::estimatedBytes() const {
  std::size_t bytes = framingBytes + instructions.size();
  for (const Tool& tool : tools) {
    bytes += framingBytes + tool.name.size() + tool.description.size() + tool.inputSchema.size();
  }
  for (const ChatMessage& message : messages) {
    bytes += message.estimatedBytes();
  }
  return bytes;
}

std::string dataUrl(const Attachment& file) {
  return std::format("data:{};base64,{}", file.mimeType, file.data);
}

}  // namespace mcpstack::models
