#include "native/site/highlight.h"

#include <format>

#include "shared/core/text.h"

namespace mcpstack::site {
namespace {

constexpr std::string_view hashCommentLanguages =
    " sh bash shell zsh python py ruby rb yaml yml toml dockerfile nginx ";
constexpr std::string_view slashCommentLanguages =
    " js jsx javascript ts tsx typescript json jsonc html css c cpp go java kotlin swift "
    "rust php csharp vue ";
constexpr std::string_view keywords =
    " async await class const def else export false from func function if import interface let new null "
    "return throw true type var ";
constexpr std::string_view nameLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";

bool listHas(std::string_view list, std::string_view word) {
  return list.contains(std::format(" {} ", word));
}

struct CodeToken {
  std::size_t length = 1;
  // The token's CSS class, which is empty if it is not highlighted.
  std::string_view kind;
};

CodeToken readString(std::string_view code) {
  for (std::size_t at = 1; at < code.size() && code[at] != '\n'; ++at) {
    if (code[at] == code.front()) return {at + 1, "string"};
    if (code[at] == '\\') ++at;
  }
  return {};
}

CodeToken readToken(std::string_view code, char previous, std::string_view lineComment) {
  if (code.starts_with(lineComment) && (previous == ' ' || previous == '\n'))
    return {code.find('\n'), "comment"};
  const bool followsName = nameLetters.contains(previous);
  if (std::string_view("\"'`").contains(code.front()) && !followsName) return readString(code);
  if (!nameLetters.contains(code.front())) return {};
  const std::string_view name = code.substr(0, code.find_first_not_of(nameLetters));
  const bool isMarked = name.starts_with("--") || previous == '<' ||
                        (previous != '.' && previous != '/' && listHas(keywords, name));
  return {name.size(), isMarked ? "keyword" : ""};
}

}  // namespace

std::string highlight(std::string_view code, std::string_view language) {
  const bool usesHash = listHas(hashCommentLanguages, language);
  if (!usesHash && !listHas(slashCommentLanguages, language)) return escapeHtml(code);

  std::string html;
  for (char previous = '\n'; !code.empty();) {
    const CodeToken token = readToken(code, previous, usesHash ? "#" : "//");
    const std::string_view text = code.substr(0, token.length);
    html += token.kind.empty() ? escapeHtml(text)
                               : std::format(R"(<span class="{}">{}</span>)", token.kind, escapeHtml(text));
    // The name in a closing tag is marked as the one in an opening tag is.
    if (previous != '<' || text != "/") previous = text.back();
    code.remove_prefix(text.size());
  }
  return html;
}

}  // namespace mcpstack::site
