#include "native/planner/operator/language/tokens.h"

#include <algorithm>
#include <charconv>

#include "native/planner/common/spelling.h"

namespace mcpstack::planner {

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
  for (Piece& piece : scan(message)) {
    // A quoted line is what somebody else said.
    const Senses senses = piece.isMark(">") ? Sense::hypothetical : Senses();
    tokens.push_back({std::move(piece), senses});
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
  static const Token outside{{.shape = Shape::mark, .text = "."}};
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
