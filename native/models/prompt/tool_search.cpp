#include "native/models/prompt/tool_search.h"

#include <cmath>

#include "shared/core/text.h"

namespace mcpstack::models {
namespace {

constexpr std::size_t maxQueryWords = 40;
constexpr std::size_t searchedBytes = 1000;

// Puts a space on each side of every word, so that a substring search finds only whole words.
std::string spacedWords(std::string_view text) {
  return " " + join(searchWords(text), " ") + " ";
}

struct Candidate {
  const Tool* tool = nullptr;
  std::string name;
  std::string description;
  double score = 0;

  [[nodiscard]] double weightOf(std::string_view word) const {
    return name.contains(word) ? 3 : description.contains(word) ? 1 : 0;
  }
};

}  // namespace

std::vector<std::string> searchWords(std::string_view text) {
  std::vector<std::string> words;
  std::string word;
  const auto endWord = [&] {
    if (word.ends_with("ies")) word.replace(word.size() - 3, 3, "y");
    if (word.size() > 2 && word.ends_with('s') && !word.ends_with("ss")) word.pop_back();
    if (!word.empty()) words.push_back(std::exchange(word, {}));
  };
  bool afterLowercase = false;
  for (const unsigned char character : text.substr(0, searchedBytes)) {
    const bool isInWord = std::isalnum(character) || character >= 0x80;
    if (!isInWord || (afterLowercase && std::isupper(character))) endWord();
    if (isInWord) word += static_cast<char>(std::tolower(character));
    afterLowercase = std::islower(character);
  }
  endWord();
  return words;
}

std::vector<const Tool*> searchTools(const std::vector<const Tool*>& tools, std::string_view query,
                                     std::size_t limit) {
  if (trim(query).empty()) return {};
  const std::string queryWords = spacedWords(query);
  std::vector<Candidate> candidates;
  for (const Tool* tool : tools) {
    Candidate& candidate =
        candidates.emplace_back(tool, spacedWords(tool->name), spacedWords(tool->description));
    // A whole name in the query outweighs any loose words, and a longer one outweighs its own parts.
    if (queryWords.contains(candidate.name)) candidate.score = static_cast<double>(candidate.name.size());
  }

  const auto words = split(trim(queryWords), ' ');
  for (const std::string_view bare : words | std::views::take(maxQueryWords)) {
    const std::string word = " " + std::string(bare) + " ";
    const auto holders =
        std::ranges::count_if(candidates, [&](const auto& one) { return one.weightOf(word) > 0; });
    if (holders == 0) continue;
    const double rarity =
        std::log(1 + (static_cast<double>(candidates.size()) / static_cast<double>(holders)));
    for (Candidate& candidate : candidates) {
      candidate.score += rarity * candidate.weightOf(word);
    }
  }

  std::erase_if(candidates, [](const Candidate& candidate) { return candidate.score == 0; });
  std::ranges::stable_sort(candidates, {},
                           [](const Candidate& one) { return std::pair(-one.score, one.name.size()); });
  std::vector<const Tool*> best;
  for (const Candidate& candidate : candidates | std::views::take(limit)) {
    best.push_back(candidate.tool);
  }
  return best;
}

}  // namespace mcpstack::models
