#pragma once

#include <optional>

#include "native/planner/app/ability.h"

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

  [[nodiscard]] bool is(std::string_view words) const { return among(plain, words); }
  [[nodiscard]] bool isMark(std::string_view marks) const {
    return form == Form::mark && marks.contains(text);
  }
  // Says something of its own, unlike "the" or a comma.
  [[nodiscard]] bool hasContent() const { return form != Form::mark && !isFiller(plain); }
};

using Words = std::vector<Word>;

Words readWords(std::string_view message);
// Outside the list, and so also before its start, is a full stop.
const Word& wordAt(std::span<const Word> words, std::size_t position);
// The words as they were typed.
std::string typedText(std::span<const Word> words);
// Introduces a name or a topic, which need not run to the end of the sentence.
bool opensName(const Word& word);

// One thing that is asked for.
struct Clause {
  enum class Mood : std::uint8_t { command, question, statement, negated };

  Mood mood = Mood::statement;
  // A command's start with its verb.
  Words words;
  // What followed "saying" or a colon. It is never read as an instruction.
  std::optional<std::string> dictated;
  // Another part of the message makes this one conditional, or takes it back.
  bool inDoubt = false;
  // "…, but don't save it"
  bool draftOnly = false;

  [[nodiscard]] bool has(std::string_view any) const;
};

// A negated clause is given only when the message has no other.
std::vector<Clause> readClauses(std::string_view message, std::span<const Ability> abilities);

}  // namespace mcpstack::planner::app
