#include "native/agent/input/content_input.h"

#include <format>

#include "native/base/crypto.h"
#include "native/base/headers.h"

namespace mcpstack::agent {
namespace {

constexpr std::size_t maxAttachments = 10;
constexpr std::size_t maxTextFileBytes = 100'000;
constexpr std::size_t maxFileLabelBytes = 200;

// Only inline data is accepted. A URL could send this server, or a local model's, to any host that it can
// reach.
Result<Attachment> readSource(JsonView source) {
  std::string_view value = source["value"].string();
  std::string_view mimeType = source["mimeType"].string();
  constexpr std::string_view scheme = "data:";
  constexpr std::string_view encoding = ";base64,";
  if (const std::size_t at = value.find(encoding);
      value.starts_with(scheme) && at != std::string_view::npos) {
    mimeType = value.substr(scheme.size(), at - scheme.size());
    value.remove_prefix(at + encoding.size());
  } else if (source["type"].string() != "data") {
    return invalid(
        R"(A file must come with the message, as a source of type "data". No address is fetched.)");
  }

  Attachment file{mediaType(mimeType), std::string(value)};
  if (!file.mimeType.contains('/') || file.mimeType.size() > maxFileLabelBytes) {
    return invalid("A file needs its mimeType, such as image/png.");
  }
  if (file.mimeType == "image/jpg") file.mimeType = "image/jpeg";
  return file;
}

Result<Attachment> readFile(JsonView part) {
  Attachment file = TRY(readSource(part["source"]));
  if (const JsonView name = part["metadata"]["filename"]; name.isString()) {
    file.filename = shorten(name.string(), maxFileLabelBytes);
  }
  if (file.data.size() > maxAttachmentBytes) {
    return fail(Code::too_large, std::format("A file may have at most {} MiB in base64, and {} has more.",
                                             maxAttachmentBytes >> 20, file.describe()));
  }
  const std::optional<std::string> bytes = decodeBase64(file.data);
  if (!bytes || bytes->empty()) return invalid(std::format("The data of {} is not base64.", file.describe()));
  if (file.isText() && !isUtf8(*bytes)) {
    return invalid(std::format("The text of {} is not UTF-8. Save it as UTF-8.", file.describe()));
  }
  // Encoding again removes line breaks, which providers refuse in base64.
  file.data = encodeBase64(*bytes);
  return file;
}

Result<> checkAttachments(const std::vector<Attachment>& files) {
  if (files.size() > maxAttachments) {
    return fail(Code::too_large, std::format("A message may have at most {} files.", maxAttachments));
  }
  std::size_t textBytes = 0;
  for (const Attachment& file : files) {
    if (file.isText()) textBytes += file.data.size() / 4 * 3;
  }
  if (textBytes <= maxTextFileBytes) return {};
  return fail(Code::too_large,
              std::format("The text files of a message may have at most {} bytes.", maxTextFileBytes));
}

}  // namespace

Result<Content> readContent(JsonView content) {
  Content read{content.copyString()};
  for (const JsonView part : content.items()) {
    if (part["text"].isString()) {
      if (!read.text.empty()) read.text += '\n';
      read.text += part["text"].string();
    } else if (part["source"].isObject()) {
      Attachment file = TRY(readFile(part));
      file.offset = read.text.size();
      read.attachments.push_back(std::move(file));
      TRY(checkAttachments(read.attachments));
    } else {
      return invalid(
          std::format("A part of type {} needs a text or a source.", quote(part["type"].string())));
    }
  }
  return read;
}

}  // namespace mcpstack::agent
