#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mcpstack::docs {

enum class Names : bool { whole, withParts };

// Splits text into words in lower case and without accents. A compound such as "sign in" is one word. With
// Names::withParts, "appContext" is followed by "app" and "context".
std::vector<std::string> wordsOf(std::string_view text, Names names = Names::whole);
// Returns the stem, which is the same for "deploy", "deploys" and "deployment".
std::string stemOf(std::string_view word);
// Returns the strings that are one typo away from `typed`. Most of them are not words.
std::vector<std::string> respellingsOf(const std::string& typed);
// Returns the anchor of a heading, such as "whats-new" for "What's new?".
std::string anchorOf(std::string_view heading);

}  // namespace mcpstack::docs
