#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mcpstack::docs {

enum class Names : bool { whole, withParts };

// In lower case and without accents. "Sign in" and its like are one word. With parts, "appContext" is
// followed by "app" and "context".
std::vector<std::string> wordsOf(std::string_view text, Names names = Names::whole);
// The same for "deploy", "deploys" and "deployment".
std::string stemOf(std::string_view word);
// What a slip of the fingers may have been meant as, most of them not words.
std::vector<std::string> respellingsOf(const std::string& typed);
// "whats-new" for "What's new?"
std::string anchorOf(std::string_view heading);

}  // namespace mcpstack::docs
