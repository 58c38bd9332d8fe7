#include "native/planner/common/scanner.h"

#include <algorithm>

#include "native/planner/common/numbers.h"
#include "native/planner/common/spelling.h"
#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

using TextPair = std::pair<std::string_view, std::string_view>;

constexpr std::string_view curlyApostrophe = "’";
constexpr TextPair quotationMarks[] = {{"\"", "\""}, {"“", "”"}, {"`", "`"},
                                       {"'", "'"},   {"‘", "’"}, {"«", "»"}};
// Each multi-byte mark is paired with the plain one that it stands for.
constexpr TextPair longMarks[] = {{"->", "="}, {"=>", "="}, {"→", "="},     {"—", "-"},
                                  {"–", "-"},  {"…", "."},  {"“", " "},     {"”", " "},
                                  {"‘", " "},  {"’", " "},  {"\u00A0", " "}};

const TextPair* longMarkAt(std::string_view text) {
  const auto* found =
      std::ranges::find_if(longMarks, [&](const TextPair& mark) { return text.starts_with(mark.first); });
  return found == std::end(longMarks) ? nullptr : found;
}

bool startsWithWordByte(std::string_view text) {
  return !text.empty() && isWordByte(text.front()) && longMarkAt(text) == nullptr;
}

// Each read function is given the rest of the message, and returns a piece whose `end` is its length, or 0
// for no match.

Piece readAddress(std::string_view text) {
  const bool isUrl =
      equalsIgnoringCase(text.substr(0, 7), "http://") || equalsIgnoringCase(text.substr(0, 8), "https://");
  if (!isUrl && !(text.starts_with('/') && startsWithWordByte(text.substr(1)))) return {};

  std::string_view address = text.substr(0, text.find_first_of(" \t\r\n<>\""));
  const std::string_view punctuation = address.contains('(') ? ".,;:!?'" : ".,;:!?')";
  address = address.substr(0, address.find_last_not_of(punctuation) + 1);
  return {isUrl ? Shape::url : Shape::path, std::string(address), "", 0, address.size()};
}

Piece readNumber(std::string_view text) {
  std::size_t length = 0;
  const auto digitAt = [&](std::size_t at) { return at < text.size() && isDigit(text[at]); };
  // A comma is part of "1,500", but separates the numbers in "1,2" and "7001,7002".
  const auto continuesAt = [&](std::size_t at) {
    if (at == 0 || !digitAt(at + 1)) return false;
    const bool hasThreeDigits = digitAt(at + 2) && digitAt(at + 3) && !digitAt(at + 4);
    return text[at] == '.' || (text[at] == ',' && hasThreeDigits && (at <= 3 || text[at - 4] == ','));
  };
  while (digitAt(length) || continuesAt(length)) {
    ++length;
  }
  if (length == 0) return {};
  std::string digits = replaceAll(text.substr(0, length), ",", "");
  if (text.substr(length).starts_with('k') && !startsWithWordByte(text.substr(length + 1))) {
    digits += "e3";
    ++length;
  }
  return {Shape::number, std::string(text.substr(0, length)), digits, 0, length};
}

Piece readWord(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const std::string_view rest = text.substr(length);
    // "tools/list" is one word.
    const std::string_view links = text.substr(0, length) == "tools" ? "/" : "_-.'@";
    const std::size_t link = rest.starts_with(curlyApostrophe) ? curlyApostrophe.size()
                             : links.contains(rest.front())    ? 1
                                                               : 0;
    if ((link > 0 && length == 0) || !startsWithWordByte(rest.substr(link))) break;
    length += link + 1;
  }

  if (length == 0) return {};

  const std::string_view typed = text.substr(0, length);
  std::string plain = replaceAll(typed, curlyApostrophe, "'");
  // "what's" and "it's" are words of their own, but "server's" is "server".
  const bool isContraction =
      among(lowercase(plain), "it's what's that's let's how's who's where's there's here's");
  if (plain.ends_with("'s") && !isContraction) plain.resize(plain.size() - 2);

  // Without their apostrophes these would be "were" and "well".
  for (const auto& [contraction, word] : {TextPair("we're", "weare"), TextPair("we'll", "wewill")}) {
    if (lowercase(plain) == contraction) plain = word;
  }

  return {Shape::word, std::string(typed), squash(plain), 0, length};
}

// Extends the `first` word for as long as the words spell one number. Returns that word unchanged if they
// spell none.
Piece withSpelledNumber(Piece first, std::string_view text) {
  Piece next = first;
  std::vector<std::string> words;
  for (std::size_t end = 0; next.end > 0; next = readWord(text.substr(++end))) {
    end += next.end;
    std::ranges::move(nameWords(next.text), std::back_inserter(words));
    const std::optional<std::int64_t> number = numberSpelledBy(words);
    if (!number) break;
    // "One" alone is more often a pronoun.
    const bool isSpelled =
        next.word != "and" && !isDigit(next.word.front()) && (words.size() > 1 || next.word != "one");
    if (isSpelled) first = {Shape::number, std::string(text.substr(0, end)), std::to_string(*number), 0, end};
    if (!text.substr(end).starts_with(' ')) break;
  }
  return first;
}

Piece readMark(std::string_view text) {
  const TextPair* mark = longMarkAt(text);
  if (mark != nullptr) return {Shape::mark, std::string(mark->second), "", 0, mark->first.size()};
  return {Shape::mark, std::string(text.substr(0, 1)), "", 0, 1};
}

// Reads the pieces that need a search of the rest of the message. A failed search is not repeated, since that
// would take quadratic time.
class Scanner {
 public:
  explicit Scanner(std::string_view message) : message_(message) {}

  Piece read(std::size_t at) {
    const std::string_view text = message_.substr(at);
    Piece piece = readDocument(text);
    if (piece.end == 0) piece = readQuoted(text);
    if (piece.end == 0) piece = readAddress(text);
    if (piece.end > 0) return piece;

    piece = readNumber(text);
    if (piece.end == 0) piece = readWord(text);
    return piece.end == 0 ? readMark(text) : withSpelledNumber(std::move(piece), text);
  }

 private:
  Piece readDocument(std::string_view text) {
    std::size_t length = 0;
    if (mayHoldJson_ && text.starts_with('{')) {
      mayHoldJson_ = text.contains("\"openapi\"") || text.contains("\"swagger\"");
      if (mayHoldJson_) length = text.contains('}') ? text.rfind('}') + 1 : text.size();
    } else if (mayHoldYaml_ && (text.starts_with("openapi:") || text.starts_with("swagger:"))) {
      mayHoldYaml_ = text.contains("\npaths:");
      if (mayHoldYaml_) length = text.find("\n```");
    }
    if (length == 0) return {};
    return {Shape::document, std::string(text.substr(0, length)), "", 0, text.size()};
  }

  Piece readQuoted(std::string_view text) {
    const auto* marks = std::ranges::find_if(
        quotationMarks, [&](const TextPair& pair) { return text.starts_with(pair.first); });
    if (marks == std::end(quotationMarks) || std::ranges::contains(unclosed_, marks)) return {};
    const auto [open, close] = *marks;
    std::size_t end = text.find(close, open.size());
    // An apostrophe within a word closes nothing.
    while (end != std::string_view::npos && startsWithWordByte(text.substr(end + close.size()))) {
      end = text.find(close, end + close.size());
    }
    if (end == std::string_view::npos) {
      unclosed_.push_back(marks);
      return {};
    }
    const std::string_view inner = text.substr(open.size(), end - open.size());
    const bool isUrl = inner.starts_with("http") && inner.contains("://") && !inner.contains(' ');
    return {isUrl ? Shape::url : Shape::quoted, std::string(inner), squash(inner), 0, end + close.size()};
  }

  std::string_view message_;
  bool mayHoldJson_ = true;
  bool mayHoldYaml_ = true;
  std::vector<const TextPair*> unclosed_;
};

}  // namespace

std::vector<Piece> scan(std::string_view message) {
  Scanner scanner(message);
  std::vector<Piece> pieces;
  for (std::size_t at = 0; at < message.size() && pieces.size() < maxPieces;) {
    Piece piece = scanner.read(at);
    piece.begin = at;
    at += piece.end;
    piece.end = at;
    const bool quotesLine = piece.isMark(">") && (pieces.empty() || pieces.back().isMark("\n"));
    if (piece.shape != Shape::mark || piece.isMark(".,;:!?=-&\n") || quotesLine)
      pieces.push_back(std::move(piece));
  }
  return pieces;
}

}  // namespace mcpstack::planner
