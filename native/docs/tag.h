#pragma once

#include <optional>
#include <string_view>

namespace mcpstack::docs {

// An HTML or JSX tag.
struct Tag {
  // From "<" to ">", over any number of lines.
  std::string_view text;
  std::string_view name;

  [[nodiscard]] bool closes() const { return text[1] == '/'; }
  // It neither closes nor stands alone, as <br> and <Logo /> do.
  [[nodiscard]] bool opens() const;
  // It is JSX, and no element of HTML.
  [[nodiscard]] bool isComponent() const;
  // It has lines of its own, unlike <b>.
  [[nodiscard]] bool isBlock() const;
  // Its content is not for reading, as a script's is not.
  [[nodiscard]] bool hidesContent() const;
  // Empty unless the value is a quoted string.
  [[nodiscard]] std::string_view attribute(std::string_view key) const;
};

// The tag that `text` starts with. A placeholder such as <your-key> is none.
std::optional<Tag> readTag(std::string_view text);

}  // namespace mcpstack::docs
