#include <algorithm>

#include "native/planner/app/clause.h"
#include "native/planner/common/spelling.h"
#include "native/planner/operator/language/tokens.h"
#include "shared/core/text.h"
#include "shared/core/time.h"

namespace mcpstack::planner::app {
namespace {

// Joins what the tokenizer splits after a digit: "2030-05-20", "15:30", "3pm" and "4f2a-77".
std::size_t endOfCompound(const Tokens& tokens, std::size_t first) {
  const auto touches = [&](std::size_t at) {
    return at < tokens.size() && tokens[at].begin == tokens[at - 1].end;
  };
  const auto isPiece = [&](std::size_t at) {
    return touches(at) && (tokens[at].shape == Shape::word || tokens[at].shape == Shape::number);
  };
  std::size_t end = first + 1;
  while (tokens[first].shape == Shape::number) {
    if (isPiece(end)) {
      end += 1;
    } else if (touches(end) && tokens[end].isMark("-:") && isPiece(end + 1)) {
      end += 2;
    } else {
      break;
    }
  }
  return end;
}

Word compoundWord(std::string_view text) {
  Word word{.form = Word::Form::id, .text = std::string(text)};
  const std::string lower = lowercase(text);
  const std::string_view ending =
      std::string_view(lower).substr(std::min(lower.size(), lower.find_first_not_of("0123456789:")));
  if (text.contains('@')) {
    word.form = Word::Form::email;
  } else if (parseInstant(text)) {
    word.form = Word::Form::date;
  } else if (among(ending, "am pm") || (ending.empty() && text.contains(':'))) {
    word.form = Word::Form::time;
  } else if (among(ending, "st nd rd th")) {
    word = {.form = Word::Form::plain, .text = std::string(text), .plain = lower, .root = lower};
  }
  return word;
}

Word simpleWord(const Token& token) {
  using enum Word::Form;
  if (token.shape == Shape::mark) return {.form = mark, .text = token.text};
  if (token.shape == Shape::number) return {.form = number, .text = token.word};
  if (token.shape == Shape::url) return {.form = url, .text = token.text};
  if (token.shape != Shape::word) return {.form = quoted, .text = token.text};
  if (token.text.contains('@')) return {.form = email, .text = token.text};
  if (looksLikeId(token.text)) {
    return {.form = id, .text = token.text.substr(0, std::min(token.text.find('\''), token.text.find("’")))};
  }
  for (const auto& [name, digits] :
       {std::pair("zero", "0"), {"eight", "8"}, {"nine", "9"}, {"fifteen", "15"}}) {
    if (token.word == name) return {.form = number, .text = digits};
  }
  return {.form = plain, .text = token.text, .plain = token.word, .root = rootOf(token.word)};
}

}  // namespace

Words readWords(std::string_view message) {
  const Tokens tokens = tokenize(message);
  Words words;
  std::size_t read = 0;
  for (std::size_t at = 0; at < tokens.size();) {
    const std::size_t next = endOfCompound(tokens, at);
    const std::size_t begin = tokens[at].begin;
    const std::size_t end = tokens[next - 1].end;
    Word word = next > at + 1 ? compoundWord(message.substr(begin, end - begin)) : simpleWord(tokens[at]);
    // The last word keeps any symbols that end the message.
    word.typed = message.substr(read, next == tokens.size() ? std::string_view::npos : end - read);
    const bool followsMinus = begin == read && !words.empty() && words.back().typed == " -";
    if (word.form == Word::Form::number && followsMinus) {
      word.text.insert(0, "-");
      word.typed.insert(0, " -");
      words.pop_back();
    }
    words.push_back(std::move(word));
    read = end;
    at = next;
  }
  return words;
}

const Word& wordAt(std::span<const Word> words, std::size_t position) {
  static const Word outside{.text = "."};
  return position < words.size() ? words[position] : outside;
}

std::string typedText(std::span<const Word> words) {
  if (words.size() == 1 && words.front().form == Word::Form::quoted) return words.front().text;
  std::string text;
  for (const Word& word : words) {
    text += word.typed;
  }
  return std::string(trim(text));
}

bool opensName(const Word& word) {
  return word.is("called named titled entitled about regarding mentioning containing matching because");
}

}  // namespace mcpstack::planner::app
