#pragma once

#include <span>
#include <string_view>

#include "native/planner/language/senses.h"

namespace mcpstack::planner {

// Words and phrases, separated by commas, in lower case and without hyphens or apostrophes. One that is in
// several entries has the senses of them all.
struct VocabularyEntry {
  Senses senses;
  std::string_view phrases;
};

// How a request is put.
std::span<const VocabularyEntry> grammarVocabulary();
// What it asks for.
std::span<const VocabularyEntry> productVocabulary();

}  // namespace mcpstack::planner
