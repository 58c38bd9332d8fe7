#include "native/planner/app/word.h"

#include "native/planner/app/tool_info.h"
#include "native/planner/common/scanner.h"
#include "shared/core/text.h"
#include "shared/core/time.h"

namespace mcpstack::planner::app {
namespace {

// A longer word is treated as text and not as an id.
constexpr std::size_t longestId = 256;

// Joins what the scanner splits after a digit: "2030-05-20", "15:30", "3pm" and "4f2a-77".
std::size_t endOfCompound(std::span<const Piece> pieces, std::size_t first) {
  const auto touches = [&](std::size_t at) {
    return at < pieces.size() && pieces[at].begin == pieces[at - 1].end;
  };
  const auto isPiece = [&](std::size_t at) {
    return touches(at) && (pieces[at].shape == Shape::word || pieces[at].shape == Shape::number);
  };
  std::size_t end = first + 1;
  while (pieces[first].shape == Shape::number) {
    if (isPiece(end)) {
      end += 1;
    } else if (touches(end) && pieces[end].isMark("-:") && isPiece(end + 1)) {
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
      std::string_view(lower).substr(std::min(lower.size(), lower.find_first_not_of("0123456789:.")));
  if (text.contains('@')) {
    word.form = Word::Form::email;
  } else if (parseInstant(text)) {
    word.form = Word::Form::date;
  } else if (among(ending, "am pm") || (ending.empty() && text.contains(':'))) {
    word.form = Word::Form::time;
  } else if (among(ending, "st nd rd th")) {
    word = plainWord(text, lower);
  }
  return word;
}

Word simpleWord(const Piece& piece) {
  using enum Word::Form;
  if (piece.shape == Shape::mark) return {.form = mark, .text = piece.text};
  if (piece.shape == Shape::number) return {.form = number, .text = piece.word};
  if (piece.shape == Shape::url) return {.form = url, .text = piece.text};
  if (piece.shape != Shape::word) return {.form = quoted, .text = piece.text};
  if (piece.text.contains('@')) return {.form = email, .text = piece.text};
  if (looksLikeId(piece.text)) {
    return {.form = id, .text = piece.text.substr(0, std::min(piece.text.find('\''), piece.text.find("’")))};
  }
  if (piece.word == "zero") return {.form = number, .text = "0"};
  return plainWord(piece.text, piece.word);
}

}  // namespace

Word plainWord(std::string_view text, std::string_view plain) {
  Word word{.form = Word::Form::plain,
            .text = std::string(text),
            .plain = std::string(plain),
            .wordStem = stemOf(plain),
            .verb = verbOf(plain),
            .isFiller = isFiller(plain)};
  word.synonyms = synonymsOf(word.wordStem);
  return word;
}

Words readWords(std::string_view message) {
  const std::vector<Piece> pieces = scan(message);
  Words words;
  std::size_t read = 0;
  for (std::size_t at = 0; at < pieces.size();) {
    const std::size_t next = endOfCompound(pieces, at);
    const std::size_t begin = pieces[at].begin;
    const std::size_t end = pieces[next - 1].end;
    Word word = next > at + 1 ? compoundWord(message.substr(begin, end - begin)) : simpleWord(pieces[at]);
    if (word.text.size() > longestId && word.form != Word::Form::url)
      word = {.form = Word::Form::quoted, .text = word.text};
    word.hasUnreadRest = next == maxPieces;
    // The last word keeps any symbols that end the message.
    word.typed = message.substr(read, next == pieces.size() ? std::string_view::npos : end - read);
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
