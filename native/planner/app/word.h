#pragma once

#include <algorithm>

#include "native/planner/app/english.h"

namespace mcpstack::planner::app {

struct Word {
  enum class Form : std::uint8_t { plain, mark, number, id, quoted, email, url, date, time };

  Form form = Form::mark;
  // The word as typed, without quotation marks. A number is in plain digits.
  std::string text;
  // The word in lower case and without punctuation. It is empty unless the form is plain.
  std::string plain;
  std::string wordStem;
  // The word exactly as typed, with whatever stood between it and the word before.
  std::string typed;
  Verb verb;
  std::span<const std::string> synonyms;
  bool isFiller = false;
  // Whether the message goes on after this word, beyond what the scanner reads.
  bool hasUnreadRest = false;

  [[nodiscard]] bool is(std::string_view words) const { return among(plain, words); }
  [[nodiscard]] bool isMark(std::string_view marks) const {
    return form == Form::mark && marks.contains(text);
  }
  // Whether the word has a meaning of its own, unlike "the" or a comma.
  [[nodiscard]] bool hasContent() const { return form != Form::mark && !isFiller; }
  // Whether the word is a form of the given stem, or of a synonym.
  [[nodiscard]] bool means(const std::string& other) const {
    return form == Form::plain && (wordStem == other || std::ranges::contains(synonyms, other));
  }
};

using Words = std::vector<Word>;

// `plain` is in lower case and without punctuation.
Word plainWord(std::string_view text, std::string_view plain);
Words readWords(std::string_view message);
// Returns the word at a position, or a full stop for any position outside the list. A position that has
// wrapped below 0 is outside too.
const Word& wordAt(std::span<const Word> words, std::size_t position);
// Joins the words as they were typed.
std::string typedText(std::span<const Word> words);
// Whether the word introduces a name or a topic, which need not run to the end of the sentence.
bool opensName(const Word& word);

}  // namespace mcpstack::planner::app
