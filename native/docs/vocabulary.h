#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "native/docs/english.h"

namespace mcpstack::docs {

using WordId = std::uint32_t;

// A word of the docs that can stand for one of a question. The very same word has a likeness of 1.
struct Form {
  WordId word = 0;
  float likeness = 1;
};

// One word of a question, and what it matches.
struct Term {
  std::string word;
  WordKind kind = WordKind::specific;
  // Empty if the docs have nothing like it.
  std::vector<Form> forms;
  // It is what the asker wants to do.
  bool isAction = false;
};

// Every word of a set of pages.
class Vocabulary {
 public:
  // Synonyms have this likeness, and a word's own forms have more.
  static constexpr float synonymLikeness = 0.7F;

  WordId add(const std::string& word);
  // The word that these two make when run together, if the docs have it.
  [[nodiscard]] std::optional<WordId> joined(WordId first, WordId second) const;
  [[nodiscard]] bool isFiller(WordId word) const { return isFiller_[word]; }
  // `unfinished` says that the last word may be only begun.
  [[nodiscard]] std::vector<Term> termsOf(std::string_view question, bool unfinished) const;

 private:
  [[nodiscard]] std::span<const WordId> withStem(const std::string& stem) const;
  [[nodiscard]] Term termFor(const std::string& word) const;
  [[nodiscard]] std::vector<std::string> repair(const std::string& word) const;
  void addCompletions(Term& term, std::string_view start) const;

  std::unordered_map<std::string, WordId> ids_;
  std::unordered_map<std::string, std::vector<WordId>> byStem_;
  // By id.
  std::vector<std::string_view> spellings_;
  std::vector<std::uint32_t> uses_;
  std::vector<bool> isFiller_;
};

}  // namespace mcpstack::docs
