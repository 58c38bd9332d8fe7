#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// The English stop words, synonyms and word forms that the search uses. They suit any software docs.
namespace mcpstack::docs {

// How much a word says about a question's subject.
enum class WordKind : std::uint8_t {
  // A stop word, such as "how", "the" or "please", says nothing.
  filler,
  // A vague word says little: "does it work with X" is about X, not about work.
  vague,
  // An everyday word has a meaning, but the docs may well answer without using it.
  everyday,
  specific,
  // A specific word in a noun's position is probably the subject of the question, as in "with Zigbee".
  noun
};

// Classifies a word on its own. It never returns `noun`, because that depends on the preceding word.
WordKind kindOf(const std::string& word);
bool introducesNoun(std::string_view word);
// Tells whether a verb usually follows the word, as it follows "I" in "how do I export".
bool introducesVerb(std::string_view word);
// A light verb leaves the meaning to its noun, as "make" does in "make a copy".
bool isLightVerb(std::string_view word);
// Returns the single word that two words form, such as "signin" for "signed in", or an empty string.
std::string_view compoundOf(std::string_view first, std::string_view second);
// Returns the base of an irregular form, such as "keep" for "kept". Any other word is returned unchanged.
std::string_view baseFormOf(std::string_view word);
// Returns the stems of the words that docs may use in place of this stem.
const std::vector<std::string>& synonymsOf(const std::string& stem);

}  // namespace mcpstack::docs
