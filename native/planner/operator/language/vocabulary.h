#pragma once

#include <span>
#include <string_view>

#include "native/planner/operator/language/senses.h"

namespace mcpstack::planner {

// The phrases are separated by commas, in lower case and without hyphens or apostrophes. One that is in
// several entries has the senses of them all.
struct VocabularyEntry {
  Senses senses;
  std::string_view phrases;
};

// Lists the words for how a request is put.
std::span<const VocabularyEntry> grammarVocabulary();
// Lists the words for what a request asks to be done.
std::span<const VocabularyEntry> actionVocabulary();
// Lists the words for what a request is about.
std::span<const VocabularyEntry> productVocabulary();

// Lists common words that mean nothing to the planner, separated by spaces. They are neither typos nor, by
// themselves, names.
std::string_view everydayWords();

}  // namespace mcpstack::planner
