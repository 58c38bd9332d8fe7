#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/core/text.h"

namespace mcpstack::planner {

// Longer words are not checked for typos.
inline constexpr std::size_t longestWord = 64;

// Whether the byte is an ASCII letter or digit, or belongs to a character outside ASCII.
bool isWordByte(char byte);

// Whether `word` is one of the space-separated `words`.
bool among(std::string_view word, std::string_view words);

// Returns "petstoreapi" for "Pet-store API".
std::string squash(std::string_view text);
// Returns {"add", "order", "note"} for "addOrderNote", "add_order_note" or "Add order note".
std::vector<std::string> nameWords(std::string_view name);
// Returns the same stem for "create", "creates", "creating" and "creation".
std::string_view stem(std::string_view word);

// Whether the text is written like a tool's name: in camel case, or with an underscore.
bool isIdentifier(std::string_view text);
// Whether `typed` could be a typo of `meant`. Longer words may differ by more.
bool isTypoOf(std::string_view typed, std::string_view meant);
// Whether `typed` is `meant` without some of its vowels: "srvrs".
bool dropsVowels(std::string_view typed, std::string_view meant);
// Counts insertions, deletions, substitutions and swaps of neighbours. A distance above `most` is returned as
// some larger number.
std::size_t editDistance(std::string_view left, std::string_view right, std::size_t most = 2);

// Returns "Pet Store" for "pet store".
std::string titleCase(std::string_view text);

}  // namespace mcpstack::planner
