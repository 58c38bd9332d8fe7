#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/core/text.h"

namespace mcpstack::planner {

// Anything longer is not looked at for typos.
inline constexpr std::size_t longestWord = 64;

// ASCII letters and digits, and any byte of another script.
bool isWordByte(char byte);

// Whether `word` is one of the space-separated `words`.
bool among(std::string_view word, std::string_view words);

// "petstoreapi" from "Pet-store API".
std::string squash(std::string_view text);
// {"add", "order", "note"} from "addOrderNote", "add_order_note" or "Add order note".
std::vector<std::string> nameWords(std::string_view name);
// The same for "create", "creates", "creating" and "creation".
std::string_view stem(std::string_view word);

// Written like a tool's name: in camel case, or with an underscore.
bool isIdentifier(std::string_view text);
// Whether `typed` could be a slip of the fingers for `meant`. Longer words may differ by more.
bool isTypoOf(std::string_view typed, std::string_view meant);
// Whether `typed` is `meant` without some of its vowels: "srvrs".
bool dropsVowels(std::string_view typed, std::string_view meant);
// Insertions, deletions, substitutions and swaps of neighbours. Past `most`, it gives some larger number.
std::size_t editDistance(std::string_view left, std::string_view right, std::size_t most = 2);

// "Pet Store" from "pet store".
std::string titleCase(std::string_view text);

}  // namespace mcpstack::planner
