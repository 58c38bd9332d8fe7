#include "native/openapi/syntax.h"

namespace mcpstack::openapi {

std::string percentEncodeExcept(std::string_view text, std::string_view kept) {
  std::string encoded;
  for (std::size_t at = text.find_first_of(kept); at != std::string_view::npos;
       at = text.find_first_of(kept)) {
    encoded += percentEncode(text.substr(0, at));
    encoded += text[at];
    text.remove_prefix(at + 1);
  }
  return encoded += percentEncode(text);
}

bool hasDotSegment(std::string_view text) {
  const std::string decoded = replaceAll(percentDecode(text), "\\", "/");
  return std::ranges::any_of(split(decoded, '/'), [](std::string_view segment) {
    // Some servers drop what follows a semicolon before they resolve the path.
    return isOneOf(segment.substr(0, segment.find(';')), {".", ".."});
  });
}

std::string scalarText(JsonView value) {
  if (!value.exists() || value.isNull()) return "";
  return value.asText();
}

bool isTrue(JsonView value) {
  return value.boolean() || value.string() == "true";
}

std::string_view withoutByteOrderMark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

std::string_view withoutTrailingSlash(std::string_view path) {
  return path.substr(0, path.find_last_not_of('/') + 1);
}

bool isJsonMedia(std::string_view type) {
  return type.ends_with("/json") || type.ends_with("+json") || type.starts_with("application/x-amz-json");
}

bool isTextMedia(std::string_view type) {
  const auto endsType = [&](std::string_view ending) { return type.ends_with(ending); };
  constexpr std::array<std::string_view, 9> endings = {"/xml",    "+xml",       "yaml", "ndjson", "jsonl",
                                                       "graphql", "javascript", "/sql", "/jwt"};
  return type.starts_with("text/") || std::ranges::any_of(endings, endsType);
}

}  // namespace mcpstack::openapi
