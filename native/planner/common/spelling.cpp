#include "native/planner/common/spelling.h"

#include <algorithm>

namespace mcpstack::planner {
namespace {

bool isSmallLetter(char byte) {
  return byte >= 'a' && byte <= 'z';
}

bool startsHump(std::string_view text, std::size_t at) {
  return at > 0 && isCapital(text[at]) && isSmallLetter(text[at - 1]);
}

}  // namespace

bool isWordByte(char byte) {
  return isSmallLetter(byte) || isCapital(byte) || isDigit(byte) || static_cast<unsigned char>(byte) >= 0x80;
}

bool among(std::string_view word, std::string_view words) {
  if (word.empty()) return false;
  for (std::size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
  }
  return false;
}

std::string squash(std::string_view text) {
  std::string squashed = lowercase(text);
  std::erase_if(squashed, [](char byte) { return !isWordByte(byte); });
  return squashed;
}

std::vector<std::string> nameWords(std::string_view name) {
  std::vector<std::string> words;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= name.size(); ++at) {
    const bool atGap = at == name.size() || !isWordByte(name[at]);
    if (!atGap && !startsHump(name, at)) continue;
    if (at > start) words.push_back(lowercase(name.substr(start, at - start)));
    start = atGap ? at + 1 : at;
  }
  return words;
}

std::string_view stem(std::string_view word) {
  constexpr std::size_t shortestStem = 3;
  for (const std::string_view ending : {"ions", "ion", "ing", "ies", "es", "ed", "s", "e", "y"}) {
    if (word.ends_with(ending) && word.size() >= ending.size() + shortestStem) {
      return word.substr(0, word.size() - ending.size());
    }
  }
  return word;
}

bool isIdentifier(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == '_' || startsHump(text, at)) return true;
  }
  return false;
}

std::size_t editDistance(std::string_view left, std::string_view right, std::size_t most) {
  const auto alike = static_cast<std::size_t>(std::ranges::mismatch(left, right).in1 - left.begin());
  left.remove_prefix(alike);
  right.remove_prefix(alike);
  if (left.empty() || right.empty()) return left.size() + right.size();
  if (most == 0) return 1;

  const auto afterSkipping = [&](std::size_t ofLeft, std::size_t ofRight) {
    return 1 + editDistance(left.substr(ofLeft), right.substr(ofRight), most - 1);
  };
  const bool swapped = left.size() > 1 && right.size() > 1 && left[0] == right[1] && left[1] == right[0];
  return std::min(
      {afterSkipping(1, 0), afterSkipping(0, 1), swapped ? afterSkipping(2, 2) : afterSkipping(1, 1)});
}

bool isTypoOf(std::string_view typed, std::string_view meant) {
  if (typed.size() < 3 || meant.size() < 4 || typed.size() > longestWord) return false;
  const std::size_t shorter = std::min(typed.size(), meant.size());
  const std::size_t allowed = shorter >= 8 ? 2 : 1;
  if (std::max(typed.size(), meant.size()) - shorter > allowed) return false;
  // "v1" and "v2" are different things.
  if (editDistance(typed, meant, allowed) > allowed || std::ranges::any_of(typed, isDigit)) return false;
  if (std::ranges::is_permutation(typed, meant)) return true;

  // A changed first letter, or a changed letter in a short word, usually makes another real word.
  return typed.front() == meant.front() && (meant.size() > 5 || typed.size() != meant.size());
}

bool dropsVowels(std::string_view typed, std::string_view meant) {
  constexpr std::string_view vowels = "aeiou";
  constexpr std::size_t shortest = 4;
  // A word that has vowels past its first letter is more likely a different word.
  if (typed.size() < shortest || typed.find_first_of(vowels, 1) != std::string_view::npos) return false;
  std::string bare(meant.substr(1));
  std::erase_if(bare, [&](char letter) { return vowels.contains(letter); });
  return typed.front() == meant.front() && typed.substr(1) == bare;
}

std::string titleCase(std::string_view text) {
  std::string title(text);
  for (std::size_t at = 0; at < title.size(); ++at) {
    const bool startsWord = at == 0 || title[at - 1] == ' ';
    if (startsWord && isSmallLetter(title[at])) title[at] = static_cast<char>(title[at] - 'a' + 'A');
  }
  return title;
}

}  // namespace mcpstack::planner
