#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What search knows of English and of how people speak about software. Nothing here is about one product.
namespace mcpstack::docs {

// How much a word says about a question's subject.
enum class WordKind : std::uint8_t {
  // Nothing: "how", "the", "please".
  filler,
  // Next to nothing: "does it work with X" is about X.
  vague,
  // Something, but the docs may well answer without using it.
  everyday,
  specific,
  // A specific word in a noun's place, which may be just what is asked about: "with Zigbee".
  noun
};

// Never `noun`, which depends on the word before.
WordKind kindOf(const std::string& word);
bool introducesNoun(std::string_view word);
// "I" in "how do I export", and "to" in "how to export".
bool introducesVerb(std::string_view word);
// It leaves the meaning to its noun: "make a copy".
bool isLightVerb(std::string_view word);
// "signin" for "signed" and "in". Empty if the two are not one word.
std::string_view compoundOf(std::string_view first, std::string_view second);
// "keep" for "kept". Any regular word comes back as it is.
std::string_view baseFormOf(std::string_view word);
// The stems of words that docs may use in this one's place.
const std::vector<std::string>& synonymsOf(const std::string& stem);

}  // namespace mcpstack::docs
