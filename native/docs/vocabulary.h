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

// A word of the docs that matches a word of the query. The identical word has a similarity of 1.
struct Form {
  WordId word = 0;
  float similarity = 1;
};

// One word of a query, with the words of the docs that it matches.
struct Term {
  std::string word;
  WordKind kind = WordKind::specific;
  // It is empty if the docs have no such word, form or synonym.
  std::vector<Form> forms;
  // The term names what the user wants to do, as "export" does in "how do I export".
  bool isAction = false;
};

// Numbers the words of a set of pages, and finds those that match the words of a query.
class Vocabulary {
 public:
  // Synonyms have this similarity, and a word's own forms have more.
  static constexpr float synonymSimilarity = 0.7F;

  WordId add(const std::string& word);
  // Returns the word that these two make when written together, if the docs have it.
  [[nodiscard]] std::optional<WordId> joined(WordId first, WordId second) const;
  [[nodiscard]] bool isFiller(WordId word) const { return isFiller_[word]; }
  // Splits a query into terms. With `unfinished`, its last word also matches as a prefix.
  [[nodiscard]] std::vector<Term> termsOf(std::string_view question, bool unfinished) const;

 private:
  [[nodiscard]] std::span<const WordId> withStem(const std::string& stem) const;
  [[nodiscard]] Term termFor(const std::string& word) const;
  [[nodiscard]] std::vector<std::string> correctSpelling(const std::string& word) const;
  void addCompletions(Term& term, std::string_view start) const;

  std::unordered_map<std::string, WordId> ids_;
  std::unordered_map<std::string, std::vector<WordId>> byStem_;
  // These vectors are indexed by WordId.
  std::vector<std::string_view> spellings_;
  std::vector<std::uint32_t> uses_;
  std::vector<bool> isFiller_;
};

}  // namespace mcpstack::docs
