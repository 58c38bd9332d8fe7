#include "native/tools/content.h"

#include <algorithm>
#include <format>

#include "shared/core/text.h"

namespace mcpstack {

bool Attachment::isText() const {
  return mimeType.starts_with("text/") || mimeType.ends_with("json") || mimeType.ends_with("/xml") ||
         mimeType.ends_with("+xml") || mimeType.ends_with("yaml");
}

std::string Attachment::describe() const {
  if (!filename) return "a file of type " + mimeType;
  return std::format("the file {} ({})", quote(*filename), mimeType);
}

std::size_t attachedBytes(const std::vector<Attachment>& attachments) {
  std::size_t bytes = 0;
  for (const Attachment& file : attachments) {
    bytes += file.data.size();
  }
  return bytes;
}

std::vector<Part> partsOf(std::string_view text, const std::vector<Attachment>& attachments) {
  std::vector<Part> parts;
  std::size_t taken = 0;
  const auto takeTextUpTo = [&](std::size_t offset) {
    const std::size_t end = std::clamp(offset, taken, text.size());
    if (end > taken) parts.push_back({std::string(text.substr(taken, end - taken))});
    taken = end;
  };
  for (const Attachment& attachment : attachments) {
    takeTextUpTo(attachment.offset.value_or(text.size()));
    parts.push_back({.file = attachment});
  }
  takeTextUpTo(text.size());
  return parts;
}

}  // namespace mcpstack
