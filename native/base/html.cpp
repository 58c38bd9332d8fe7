#include "native/base/html.h"

#include <algorithm>
#include <array>

#include "shared/core/text.h"

namespace mcpstack {
namespace {

constexpr std::size_t examinedBytes = 2000;

bool hasPageTag(std::string_view lower) {
  constexpr std::array tags{"<!doctype html", "<html", "<head>", "<body"};
  return std::ranges::any_of(tags, [&](const char* tag) { return lower.contains(tag); });
}

bool hasLayoutTag(std::string_view lower) {
  constexpr std::array tags{"</h1>",  "</h2>",     "</h3>", "</p>", "</div>",
                            "</pre>", "</center>", "</b>",  "<br"};
  return std::ranges::any_of(tags, [&](const char* tag) { return lower.contains(tag); });
}

std::string withoutTags(std::string_view html) {
  const std::string lower = lowercase(html);
  std::string text;
  for (std::size_t at = 0; at < html.size();) {
    const std::size_t open = std::min(html.find('<', at), html.size());
    text.append(html.substr(at, open - at)).append(" ");
    const std::string_view tag = std::string_view(lower).substr(open);
    std::string_view ending = "<";
    if (tag.starts_with("<script")) ending = "</script";
    if (tag.starts_with("<style")) ending = "</style";
    if (tag.starts_with("<!--")) ending = "-->";
    at = std::min(lower.find('>', lower.find(ending, open)), html.size()) + 1;
  }
  return text;
}

// Only the entities that escaping writes, and those common in error pages, are decoded.
std::string decodeEntities(std::string text) {
  constexpr std::pair<std::string_view, std::string_view> entities[] = {
      {"&nbsp;", " "},  {"&quot;", "\""}, {"&#34;", "\""},   {"&apos;", "'"},
      {"&#39;", "'"},   {"&#039;", "'"},  {"&#x27;", "'"},   {"&rsquo;", "’"},
      {"&ndash;", "–"}, {"&mdash;", "—"}, {"&middot;", "·"}, {"&bull;", "•"},
      {"&copy;", "©"},  {"&lt;", "<"},    {"&gt;", ">"},     {"&amp;", "&"}};
  for (const auto& [entity, character] : entities) {
    text = replaceAll(text, entity, character);
  }
  return text;
}

std::string collapseSpaces(std::string_view text) {
  std::string line;
  for (const char character : text) {
    const bool isSpace = static_cast<unsigned char>(character) <= ' ';
    if (!isSpace || !line.ends_with(' ')) line += isSpace ? ' ' : character;
  }
  return std::string(trim(line));
}

}  // namespace

bool looksLikeHtml(std::string_view text) {
  const std::string start = lowercase(trim(text).substr(0, examinedBytes));
  return start.starts_with('<') && (hasPageTag(start) || hasLayoutTag(start));
}

std::string withoutMarkup(std::string_view text) {
  if (!looksLikeHtml(text) && !hasPageTag(lowercase(text.substr(0, examinedBytes)))) return std::string(text);
  return collapseSpaces(decodeEntities(withoutTags(text)));
}

}  // namespace mcpstack
