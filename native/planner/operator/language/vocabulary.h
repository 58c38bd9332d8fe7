#pragma once

#include <span>
#include <string_view>

#include "native/planner/operator/language/senses.h"

namespace mcpstack::planner {

// Words and phrases, separated by commas, in lower case and without hyphens or apostrophes. One that is in
// several entries has the senses of them all.
struct VocabularyEntry {
  Senses senses;
  std::string_view phrases;
};

// How a request is put.
std::span<const VocabularyEntry> grammarVocabulary();
// What it asks to be done.
std::span<const VocabularyEntry> actionVocabulary();
// What it is about.
std::span<const VocabularyEntry> productVocabulary();

// Common words that mean nothing here, separated by spaces. They are neither typos nor, by themselves, names.
std::string_view everydayWords();

}  // namespace mcpstack::planner
