#include "native/models/prompt/tool_search.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "shared/core/text.h"

namespace mcpstack::models {
namespace {

constexpr std::size_t searchedBytes = 1000;
constexpr double nameWeight = 3;

std::string spaced(const std::vector<std::string>& words) {
  return " " + join(words, " ") + " ";
}

}  // namespace

std::vector<std::string> searchWords(std::string_view text) {
  std::vector<std::string> words;
  std::string word;
  const auto endWord = [&] {
    if (word.ends_with("ies")) word.replace(word.size() - 3, 3, "y");
    if (word.ends_with('s') && !word.ends_with("ss")) word.pop_back();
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

ToolSearch::ToolSearch(const std::vector<const Tool*>& tools) : tools_(tools) {
  for (std::size_t index = 0; index < tools.size(); ++index) {
    const auto post = [&](const std::vector<std::string>& words, bool isInName) {
      for (const std::string& word : words) {
        std::vector<Posting>& postings = postings_[word];
        if (postings.empty() || postings.back().tool != index) postings.push_back({index, isInName});
      }
    };
    const std::vector<std::string> name = searchWords(tools[index]->name);
    names_.push_back(spaced(name));
    post(name, true);
    post(searchWords(tools[index]->description), false);
  }
}

std::vector<ToolSearch::Match> ToolSearch::find(std::string_view query) const {
  const std::vector<std::string> words = searchWords(query);
  std::vector<Match> matches(tools_.size());
  for (const std::string& word : std::set(words.begin(), words.end())) {
    const auto found = postings_.find(word);
    if (found == postings_.end()) continue;
    const double rarity =
        std::log(1 + (static_cast<double>(tools_.size()) / static_cast<double>(found->second.size())));
    for (const auto& [tool, isInName] : found->second) {
      matches[tool].score += isInName ? nameWeight * rarity : rarity;
      matches[tool].isByName = matches[tool].isByName || isInName;
    }
  }

  const std::string phrase = spaced(words);
  for (auto [match, tool, name] : std::views::zip(matches, tools_, names_)) {
    match.tool = tool;
    // A whole name in the query outweighs any loose words, and a longer one outweighs its own parts.
    if (match.isByName && phrase.contains(name)) match.score += static_cast<double>(name.size());
  }
  std::erase_if(matches, [](const Match& match) { return match.score == 0; });
  std::ranges::stable_sort(
      matches, {}, [](const Match& match) { return std::pair(-match.score, match.tool->name.size()); });
  return matches;
}

}  // namespace mcpstack::models
