#pragma once

#include <optional>
#include <string_view>

namespace mcpstack::docs {

// An HTML or JSX tag.
struct Tag {
  // The whole tag from "<" to ">", which may span lines.
  std::string_view text;
  std::string_view name;

  [[nodiscard]] bool closes() const { return text[1] == '/'; }
  // An opening tag expects a closing one, unlike <br> or <Logo />.
  [[nodiscard]] bool opens() const;
  // A component is a JSX tag that is not an HTML element.
  [[nodiscard]] bool isComponent() const;
  // A block element, such as <div>, starts a new paragraph.
  [[nodiscard]] bool isBlock() const;
  // Tells whether the element's content is hidden from readers, as that of <script> is.
  [[nodiscard]] bool hidesContent() const;
  // Returns an attribute's value if it is a quoted string, and an empty string otherwise.
  [[nodiscard]] std::string_view attribute(std::string_view key) const;
};

// Parses the tag that `text` starts with. A placeholder such as <your-key> does not count as a tag.
std::optional<Tag> readTag(std::string_view text);

}  // namespace mcpstack::docs
