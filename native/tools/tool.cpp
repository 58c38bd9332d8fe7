#include "native/tools/tool.h"

#include <format>

#include "native/base/crypto.h"
#include "native/base/headers.h"

namespace mcpstack {
namespace {

// Returns a text file's content. Any other file is attached if a model can read it, and a note about it is
// returned.
std::string takeFile(JsonView mimeType, JsonView data, std::vector<Attachment>& attachments) {
  Attachment file{mediaType(mimeType.string("application/octet-stream")), data.copyString()};
  if (file.isText()) {
    if (const auto text = decodeBase64(file.data)) return repairUtf8(*text);
  }
  if (!file.isImage() && !file.isAudio() && !file.isPdf()) {
    return std::format("[The result has {}, which no model can read.]", file.describe());
  }
  if (file.data.size() > maxAttachmentBytes) {
    return std::format("[The result has {}, which is too large for a model.]", file.describe());
  }
  return std::format("[The result has {}.]", attachments.emplace_back(std::move(file)).describe());
}

std::string takeBlock(JsonView block, std::vector<Attachment>& attachments) {
  if (block["text"].isString()) return block["text"].copyString();
  if (block["data"].isString()) return takeFile(block["mimeType"], block["data"], attachments);
  const JsonView resource = block["resource"];
  // A resource link, or a block of an unknown kind, is passed on as JSON.
  if (!resource.isObject()) return block.dump();

  const std::string heading = std::format("Resource {}\n", resource["uri"].string());
  if (resource["text"].isString()) return heading + resource["text"].copyString();
  return heading + takeFile(resource["mimeType"], resource["blob"], attachments);
}

// MCP asks servers to repeat their structured output as text. Some wrap a plain value in an object first.
bool repeatsStructured(std::string_view text, JsonView structured) {
  const Result<Json> parsed = Json::parse(text);
  const std::string compact = parsed ? parsed->dump() : std::string(text);
  if (compact == structured.dump()) return true;
  if (structured.size() != 1) return false;
  const std::string wrapped = (*structured.members().begin()).second.asText();
  return wrapped == compact || wrapped == text;
}

}  // namespace

Content ToolOutput::forModel() const {
  Content read;
  std::vector<std::string> texts;
  for (const JsonView block : content.items()) {
    texts.push_back(takeBlock(block, read.attachments));
  }
  if (!structured.isObject()) {
    read.text = join(texts, "\n");
    return read;
  }

  // The repeated text is the first or last block. Comparing every block would take quadratic time.
  if (!texts.empty() && repeatsStructured(texts.back(), structured)) texts.pop_back();
  if (!texts.empty() && repeatsStructured(texts.front(), structured)) texts.erase(texts.begin());
  if (texts.empty()) {
    read.text = structured.dump();
  } else {
    // The result stays one JSON object, so that tables can still be filled from it.
    constexpr std::string_view key = "resultText";
    Json whole = structured[key].exists() ? Json::object({{"result", structured}}) : structured;
    read.text = whole.add(key, join(texts, "\n")).dump();
  }
  return read;
}

}  // namespace mcpstack
