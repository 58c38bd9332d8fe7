#pragma once

#include <span>
#include <string>
#include <vector>

#include "native/planner/operator/language/senses.h"

namespace mcpstack::planner {

// A `document` is a pasted OpenAPI spec, and a `value` is free text that is meant for a field.
enum class Shape : std::uint8_t { word, number, mark, quoted, url, path, document, value };

// Where a token comes from. Names in a later source outrank those in an earlier one.
enum class Source : std::uint8_t { background, request, answer };

struct Token {
  Shape shape = Shape::word;
  // Exactly as typed, without any quotation marks.
  std::string text;
  // Lower case, without punctuation or a possessive ending.
  std::string word;
  // Its place in the message.
  std::size_t begin = 0;
  std::size_t end = 0;
  // Those of the phrase that it is in. A value has that of its field.
  Senses senses;
  Source source = Source::request;
  // The senses come from a word that this one may be a typo of.
  bool guessed = false;
  // One of everydayWords().
  bool everyday = false;
  // Part of the name of a resource or a tool, so its senses do not count.
  bool taken = false;
  // The user has been asked about it, and has answered.
  bool settled = false;

  [[nodiscard]] bool is(Senses any) const { return !taken && senses.has(any); }
  [[nodiscard]] bool isMark(std::string_view marks) const {
    return shape == Shape::mark && marks.contains(text);
  }
  // A word or quoted text that means nothing so far.
  [[nodiscard]] bool isUnknown() const {
    return (shape == Shape::word || shape == Shape::quoted) && !taken && senses.empty();
  }
  // Unknown, and not even a common word.
  [[nodiscard]] bool isForeign() const { return isUnknown() && !everyday; }
  [[nodiscard]] bool isOneOf(std::initializer_list<std::string_view> words) const;
  [[nodiscard]] bool isCapitalized() const;
  [[nodiscard]] double number() const;
};

using Tokens = std::vector<Token>;

// A message with this many is not read as a request.
inline constexpr std::size_t maxTokens = 2000;

// Stops at maxTokens.
Tokens tokenize(std::string_view message);

// The position of the first token at or after `from` with one of the senses, or the number of tokens.
std::size_t findSense(std::span<const Token> tokens, Senses any, std::size_t from = 0);
bool hasSense(std::span<const Token> tokens, Senses any);
// The position of the first token at or after `from` with none of the senses, or the number of tokens.
std::size_t skipSenses(std::span<const Token> tokens, Senses any, std::size_t from);
// Outside the list, and so also before its start, is a full stop.
const Token& tokenAt(std::span<const Token> tokens, std::size_t position);
// The nearest token before `position` that is not "the", "a" or "this".
const Token& tokenBefore(std::span<const Token> tokens, std::size_t position);

}  // namespace mcpstack::planner
