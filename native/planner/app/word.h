#pragma once

#include <algorithm>

#include "native/planner/app/english.h"

namespace mcpstack::planner::app {

struct Word {
  enum class Form : std::uint8_t { plain, mark, number, id, quoted, email, url, date, time };

  Form form = Form::mark;
  // As typed, without quotation marks. A number is in plain digits.
  std::string text;
  // Lower case and without punctuation. Empty unless the form is plain.
  std::string plain;
  std::string root;
  // Exactly as typed, with whatever stood between it and the word before.
  std::string typed;
  Verb verb;
  std::span<const std::string> synonyms;
  bool isFiller = false;
  // The message goes on after it, further than is read.
  bool hasUnreadRest = false;

  [[nodiscard]] bool is(std::string_view words) const { return among(plain, words); }
  [[nodiscard]] bool isMark(std::string_view marks) const {
    return form == Form::mark && marks.contains(text);
  }
  // Says something of its own, unlike "the" or a comma.
  [[nodiscard]] bool hasContent() const { return form != Form::mark && !isFiller; }
  // It is a form of that root, or of a synonym.
  [[nodiscard]] bool means(const std::string& other) const {
    return form == Form::plain && (root == other || std::ranges::contains(synonyms, other));
  }
};

using Words = std::vector<Word>;

// `plain` is in lower case and without punctuation.
Word plainWord(std::string_view text, std::string_view plain);
Words readWords(std::string_view message);
// Outside the list, and so also before its start, is a full stop.
const Word& wordAt(std::span<const Word> words, std::size_t position);
// The words as they were typed.
std::string typedText(std::span<const Word> words);
// Introduces a name or a topic, which need not run to the end of the sentence.
bool opensName(const Word& word);

}  // namespace mcpstack::planner::app
