#include "native/models/protocols/protocol.h"

#include "native/base/crypto.h"

namespace mcpstack::models {

bool isCommonFile(const Attachment& file) {
  constexpr std::string_view images[] = {"image/jpeg", "image/png", "image/gif", "image/webp"};
  return file.isPdf() || std::ranges::contains(images, file.mimeType);
}

std::string promptCacheKey(const ChatRequest& request) {
  std::string start = request.instructions;
  for (const Tool& tool : request.tools) {
    start += tool.name;
  }
  return digest(start).substr(0, 32);
}

}  // namespace mcpstack::models
