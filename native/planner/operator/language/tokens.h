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
  // Those of the phrase that it is in. A value has that of its field.
  Senses senses;
  Source source = Source::request;
  // The senses are a guess, as at a typo, so the word may still be a name.
  bool guessed = false;
  // One of everydayWords().
  bool everyday = false;
  // Part of the name of a resource or a tool, so its senses do not count.
  bool taken = false;
  // The user has been asked about it, and has answered.
  bool settled = false;

  [[nodiscard]] bool is(Senses any) const { return !taken && senses.has(any); }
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
