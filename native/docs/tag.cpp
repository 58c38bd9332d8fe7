#include "native/docs/tag.h"

#include <algorithm>
#include <format>

#include "shared/core/text.h"

namespace mcpstack::docs {
namespace {

constexpr std::size_t maxTagLength = 8000;

constexpr std::string_view blockElements =
    " article aside blockquote center dd details div dl dt figcaption figure footer h1 h2 h3 h4 h5 h6 "
    "header hr li ol p picture pre section summary table tbody tfoot thead tr ul ";
constexpr std::string_view inlineElements =
    " a abbr b br button code del em font i img input ins kbd label link mark meta s small source span "
    "strong sub sup td th u ";
constexpr std::string_view hiddenElements = " audio head iframe noscript object script style svg video ";
constexpr std::string_view emptyElements = " br hr img input link meta source ";

bool isAmong(std::string_view name, std::string_view elements) {
  return elements.contains(std::format(" {} ", name));
}

// A ">" inside quotes or a JSX expression does not end the tag.
std::size_t findTagEnd(std::string_view text) {
  int braces = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    const char mark = text[at];
    if (mark == '{') ++braces;
    if (mark == '}') --braces;
    if (braces > 0) continue;
    if (mark == '>') return at;
    if (mark == '<') break;
    if (mark == '"' || mark == '\'') at = std::min(text.find(mark, at + 1), text.size());
  }
  return std::string_view::npos;
}

}  // namespace

bool Tag::opens() const {
  return !closes() && !text.ends_with("/>") && !isAmong(name, emptyElements);
}

bool Tag::isComponent() const {
  return !name.empty() && isCapital(name.front()) && name.find_first_of("@:,") == std::string_view::npos;
}

bool Tag::isBlock() const {
  return isAmong(name, blockElements);
}

bool Tag::hidesContent() const {
  return isAmong(name, hiddenElements);
}

std::string_view Tag::attribute(std::string_view key) const {
  for (const char quote : {'"', '\''}) {
    const std::string opening = std::format("{}={}", key, quote);
    std::size_t found = text.find(opening);
    // "data-src" is not "src".
    while (found != std::string_view::npos && !std::string_view(" \t\n").contains(text[found - 1])) {
      found = text.find(opening, found + 1);
    }
    if (found == std::string_view::npos) continue;
    const std::string_view value = text.substr(found + opening.size());
    return value.substr(0, value.find(quote));
  }
  return "";
}

std::optional<Tag> readTag(std::string_view text) {
  text = text.substr(0, maxTagLength);
  std::string_view name = text.substr(text.starts_with("</") ? 2 : 1);
  name = name.substr(0, name.find_first_of(" \t\n/>"));
  Tag tag{.name = name};
  if (!tag.isBlock() && !tag.hidesContent() && !tag.isComponent() && !isAmong(name, inlineElements))
    return std::nullopt;
  const std::size_t end = findTagEnd(text);
  if (end == std::string_view::npos) return std::nullopt;
  tag.text = text.substr(0, end + 1);
  return tag;
}

}  // namespace mcpstack::docs
