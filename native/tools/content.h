#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/core/fields.h"

namespace mcpstack {

// A file in a message: an image, a sound, a video or a document.
struct Attachment {
  // The type is in lower case, without parameters.
  std::string mimeType;
  // The file's bytes, in base64.
  std::string data;
  std::optional<std::string> filename;
  // How many bytes of the message's text come before it. Absent if it follows all of them.
  std::optional<std::size_t> offset;
  JSON_FIELDS(mimeType, data, filename, offset)

  [[nodiscard]] bool isImage() const { return mimeType.starts_with("image/"); }
  [[nodiscard]] bool isAudio() const { return mimeType.starts_with("audio/"); }
  [[nodiscard]] bool isPdf() const { return mimeType == "application/pdf"; }
  [[nodiscard]] bool isText() const;
  // Names the file for use in a sentence, as in `the file "a.png" (image/png)`.
  [[nodiscard]] std::string describe() const;
};

// The limit applies to the base64 text. Anthropic, the strictest provider, takes no larger image.
inline constexpr std::size_t maxAttachmentBytes = std::size_t{5} << 20;

// Adds up the sizes of the files' base64 text.
std::size_t attachedBytes(const std::vector<Attachment>& attachments);

// One piece of a message: a run of text, or else a file.
struct Part {
  std::string text;
  std::optional<Attachment> file;
};

// What a user or a tool says. The text is kept in one piece, since search and the planners read only that.
struct Content {
  std::string text;
  std::vector<Attachment> attachments;

  [[nodiscard]] std::size_t bytes() const { return text.size() + attachedBytes(attachments); }
};

// Returns the text and the files of a message, in the order in which they were given.
std::vector<Part> partsOf(std::string_view text, const std::vector<Attachment>& attachments);

}  // namespace mcpstack
