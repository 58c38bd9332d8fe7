#include "native/planner/operator/language/tokens.h"

#include <algorithm>
#include <charconv>

#include "native/planner/common/spelling.h"
#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

using TextPair = std::pair<std::string_view, std::string_view>;

constexpr std::string_view curlyApostrophe = "’";
constexpr TextPair quotationMarks[] = {{"\"", "\""}, {"“", "”"}, {"`", "`"},
                                       {"'", "'"},   {"‘", "’"}, {"«", "»"}};
// Marks of several bytes, and the plain ones that they stand for.
constexpr TextPair longMarks[] = {{"->", "="}, {"=>", "="}, {"→", "="},     {"—", "-"},
                                  {"–", "-"},  {"…", "."},  {"“", " "},     {"”", " "},
                                  {"‘", " "},  {"’", " "},  {"\u00A0", " "}};
constexpr TextPair numberWords[] = {
    {"two", "2"},     {"three", "3"},     {"four", "4"},       {"five", "5"},      {"six", "6"},
    {"seven", "7"},   {"eight", "8"},     {"nine", "9"},       {"fourteen", "14"}, {"fifteen", "15"},
    {"forty", "40"},  {"seventy", "70"},  {"eighty", "80"},    {"ninety", "90"},   {"ten", "10"},
    {"twelve", "12"}, {"twenty", "20"},   {"thirty", "30"},    {"fifty", "50"},    {"sixty", "60"},
    {"few", "5"},     {"hundred", "100"}, {"thousand", "1000"}};

const TextPair* longMarkAt(std::string_view text) {
  const auto* found =
      std::ranges::find_if(longMarks, [&](const TextPair& mark) { return text.starts_with(mark.first); });
  return found == std::end(longMarks) ? nullptr : found;
}

bool startsWithWordByte(std::string_view text) {
  return !text.empty() && isWordByte(text.front()) && longMarkAt(text) == nullptr;
}

// Each reader is given the rest of the message, and makes a token whose `end` is its length, or 0.

Token readQuoted(std::string_view text) {
  for (const auto& [open, close] : quotationMarks) {
    if (!text.starts_with(open)) continue;
    std::size_t end = text.find(close, open.size());
    // An apostrophe within a word closes nothing.
    while (end != std::string_view::npos && startsWithWordByte(text.substr(end + close.size()))) {
      end = text.find(close, end + close.size());
    }
    if (end == std::string_view::npos) break;
    const std::string_view inner = text.substr(open.size(), end - open.size());
    const bool isUrl = inner.starts_with("http") && inner.contains("://") && !inner.contains(' ');
    return {isUrl ? Shape::url : Shape::quoted, std::string(inner), squash(inner), 0, end + close.size()};
  }
  return {};
}

Token readAddress(std::string_view text) {
  const std::string start = lowercase(text.substr(0, 8));
  const bool isUrl = start.starts_with("http://") || start.starts_with("https://");
  if (!isUrl && !(text.starts_with('/') && startsWithWordByte(text.substr(1)))) return {};

  std::string_view address = text.substr(0, text.find_first_of(" \t\r\n<>\""));
  const std::string_view punctuation = address.contains('(') ? ".,;:!?'" : ".,;:!?')";
  address = address.substr(0, address.find_last_not_of(punctuation) + 1);
  return {isUrl ? Shape::url : Shape::path, std::string(address), "", 0, address.size()};
}

Token readDocument(std::string_view text) {
  const bool isJson = text.starts_with('{') && (text.contains("\"openapi\"") || text.contains("\"swagger\""));
  const bool isYaml =
      (text.starts_with("openapi:") || text.starts_with("swagger:")) && text.contains("\npaths:");
  if (!isJson && !isYaml) return {};
  const std::size_t length = isJson ? text.rfind('}') + 1 : text.find("\n```");
  return {Shape::document, std::string(text.substr(0, length == 0 ? text.size() : length)), "", 0,
          text.size()};
}

Token readNumber(std::string_view text) {
  std::size_t length = 0;
  const auto digitAt = [&](std::size_t at) { return at < text.size() && isDigit(text[at]); };
  while (digitAt(length) ||
         (length > 0 && digitAt(length + 1) && (text[length] == '.' || text[length] == ','))) {
    ++length;
  }
  std::string digits = replaceAll(text.substr(0, length), ",", "");
  if (length > 0 && text.substr(length).starts_with('k') && !startsWithWordByte(text.substr(length + 1))) {
    digits += "e3";
    ++length;
  }
  return {Shape::number, std::string(text.substr(0, length)), digits, 0, length};
}

Token readWord(std::string_view text) {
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

  const std::string_view typed = text.substr(0, length);
  std::string plain = replaceAll(typed, curlyApostrophe, "'");
  // "what's" and "it's" are words of their own, but "server's" is "server".
  constexpr std::size_t longestContraction = std::string_view("where's").size();
  const bool isContraction = plain.size() <= longestContraction &&
                             std::string_view(" it's what's that's let's how's who's where's there's here's ")
                                 .contains(" " + lowercase(plain) + " ");
  if (plain.ends_with("'s") && !isContraction) plain.resize(plain.size() - 2);

  // Without their apostrophes these would be "were" and "well".
  for (const auto& [contraction, word] : {TextPair("we're", "weare"), TextPair("we'll", "wewill")}) {
    if (lowercase(plain) == contraction) plain = word;
  }

  Token token{Shape::word, std::string(typed), squash(plain), 0, length};
  for (const auto& [word, digits] : numberWords) {
    if (token.word != word) continue;
    token.shape = Shape::number;
    token.word = digits;
  }
  return token;
}

Token readMark(std::string_view text) {
  const TextPair* mark = longMarkAt(text);
  if (mark != nullptr) return {Shape::mark, std::string(mark->second), "", 0, mark->first.size()};
  return {Shape::mark, std::string(text.substr(0, 1)), "", 0, 1};
}

}  // namespace

bool Token::isOneOf(std::initializer_list<std::string_view> words) const {
  return shape == Shape::word && !taken && std::ranges::find(words, word) != words.end();
}

bool Token::isCapitalized() const {
  return shape == Shape::word && isCapital(text.front());
}

double Token::number() const {
  double value = 0;
  std::from_chars(word.data(), word.data() + word.size(), value);
  return value;
}

Tokens tokenize(std::string_view message) {
  Tokens tokens;
  for (std::size_t at = 0; at < message.size() && tokens.size() < maxTokens;) {
    Token token;
    for (const auto reader : {readDocument, readQuoted, readAddress, readNumber, readWord, readMark}) {
      token = reader(message.substr(at));
      if (token.end > 0) break;
    }
    token.begin = at;
    at += token.end;
    token.end = at;
    // A line that starts with ">" is a quotation.
    if (token.isMark(">") && (tokens.empty() || tokens.back().isMark("\n")))
      token.senses = Sense::hypothetical;
    const bool isKept = token.shape != Shape::mark || token.isMark(".,;:!?=-&\n") || !token.senses.empty();
    if (isKept) tokens.push_back(std::move(token));
  }
  return tokens;
}

std::size_t findSense(std::span<const Token> tokens, Senses any, std::size_t from) {
  while (from < tokens.size() && !tokens[from].is(any)) {
    ++from;
  }
  return std::min(from, tokens.size());
}

bool hasSense(std::span<const Token> tokens, Senses any) {
  return findSense(tokens, any) < tokens.size();
}

std::size_t skipSenses(std::span<const Token> tokens, Senses any, std::size_t from) {
  while (from < tokens.size() && tokens[from].is(any)) {
    ++from;
  }
  return std::min(from, tokens.size());
}

const Token& tokenAt(std::span<const Token> tokens, std::size_t position) {
  static const Token outside{.shape = Shape::mark, .text = "."};
  return position < tokens.size() ? tokens[position] : outside;
}

const Token& tokenBefore(std::span<const Token> tokens, std::size_t position) {
  --position;
  while (tokenAt(tokens, position).is(Sense::definite | Sense::indefinite | Sense::here)) {
    --position;
  }
  return tokenAt(tokens, position);
}

}  // namespace mcpstack::planner
