#include "native/base/redaction.h"

#include <cctype>

#include "shared/core/text.h"

namespace mcpstack {
namespace {

bool isInWord(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

// Whether the byte starts an accented Latin letter in UTF-8. Other scripts do not count, since some of them
// put no spaces between words.
bool startsAccentedLetter(char byte) {
  return byte == '\xC3' || byte == '\xC4' || byte == '\xC5';
}

bool endsInWord(std::string_view text) {
  const auto fromEnd = [&](std::size_t count) {
    return count <= text.size() ? text[text.size() - count] : ' ';
  };
  // Escapes such as \n, %3A and \u003a end in a letter or digit, but stand for something else.
  if (fromEnd(2) == '\\' || fromEnd(3) == '%' || (fromEnd(6) == '\\' && fromEnd(5) == 'u')) return false;
  return isInWord(fromEnd(1)) || startsAccentedLetter(fromEnd(2));
}

bool startsInWord(std::string_view text) {
  return !text.empty() && (isInWord(text.front()) || startsAccentedLetter(text.front()));
}

}  // namespace

void redactSecret(std::string& text, std::string_view secret, std::string_view mark) {
  if (secret.empty() || !text.contains(secret)) return;
  const std::string_view whole = text;
  std::string redacted;
  std::size_t copied = 0;
  for (std::size_t at = whole.find(secret); at != std::string_view::npos;
       at = whole.find(secret, std::max(at + 1, copied))) {
    const bool isInsideWord = (isInWord(secret.front()) && endsInWord(whole.substr(0, at))) ||
                              (isInWord(secret.back()) && startsInWord(whole.substr(at + secret.size())));
    if (isShortSecret(secret) && isInsideWord) continue;
    redacted.append(whole.substr(copied, at - copied)).append(mark);
    copied = at + secret.size();
  }
  text = std::move(redacted.append(whole.substr(copied)));
}

}  // namespace mcpstack
