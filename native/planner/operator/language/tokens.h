#pragma once

#include <span>
#include <string>
#include <vector>

#include "native/planner/common/scanner.h"
#include "native/planner/operator/language/senses.h"

namespace mcpstack::planner {

// Where a token comes from. Names in a later source outrank those in an earlier one.
enum class Source : std::uint8_t { background, request, answer };

// A piece of a message, and what the operator makes of it.
struct Token : Piece {
  // The senses of the phrase that the token is in. A value has the sense of its field.
  Senses senses;
  Source source = Source::request;
  // Whether the senses are a guess, such as the correction of a typo. The word may then still be a name.
  bool guessed = false;
  // Whether the word is one of everydayWords().
  bool everyday = false;
  // Whether the token is part of the name of a resource or a tool, in which case its senses do not count.
  bool taken = false;
  // Whether the user has been asked about the token, and has answered.
  bool settled = false;

  [[nodiscard]] bool is(Senses any) const { return !taken && senses.has(any); }
  // Whether this is a word or quoted text that has no meaning so far.
  [[nodiscard]] bool isUnknown() const {
    return (shape == Shape::word || shape == Shape::quoted) && !taken && senses.empty();
  }
  // Whether the token is unknown, and not even a common word.
  [[nodiscard]] bool isForeign() const { return isUnknown() && !everyday; }
  [[nodiscard]] bool isOneOf(std::initializer_list<std::string_view> words) const;
  [[nodiscard]] bool isCapitalized() const;
  [[nodiscard]] double number() const;
};

using Tokens = std::vector<Token>;

Tokens tokenize(std::string_view message);

// Returns the position of the first token at or after `from` with one of the senses, or the number of tokens.
std::size_t findSense(std::span<const Token> tokens, Senses any, std::size_t from = 0);
bool hasSense(std::span<const Token> tokens, Senses any);
// Returns the position of the first token at or after `from` with none of the senses, or the number of
// tokens.
std::size_t skipSenses(std::span<const Token> tokens, Senses any, std::size_t from);
// Returns the token at a position, or a full stop for any position outside the list. A position that has
// wrapped below 0 is outside too.
const Token& tokenAt(std::span<const Token> tokens, std::size_t position);
// Returns the nearest token before `position` that is not "the", "a" or "this".
const Token& tokenBefore(std::span<const Token> tokens, std::size_t position);

}  // namespace mcpstack::planner
