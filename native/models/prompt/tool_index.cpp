#include "native/models/prompt/tool_index.h"

#include <format>
#include <map>

#include "native/models/prompt/tool_schemas.h"
#include "native/models/prompt/tool_search.h"
#include "shared/core/text.h"

namespace mcpstack::models {
namespace {

constexpr std::size_t maxSummaryBytes = 90;
// Past this, summaries cost every request more than the wrong guesses that they prevent.
constexpr std::size_t maxBytesWithAllSummaries = 12'000;
constexpr std::size_t maxTopicBytes = 8000;

constexpr std::string_view howToUse =
    R"(To use one of them, first call findTools with {"names": ["NAME"]}, unless a tool_definitions block has )"
    R"(it already. Then call callTool with {"name": "NAME", "arguments": {…}}.)";

std::string_view firstSentence(std::string_view description) {
  description = trim(description);
  return trim(description.substr(0, std::min(description.find(". "), description.find('\n'))));
}

// Whether the name, such as "op12", shares no word with the summary and so does not tell what the tool does.
bool hasOpaqueName(const Tool& tool) {
  const std::string summary = lowercase(firstSentence(tool.description));
  return std::ranges::none_of(searchWords(tool.name), [&](const std::string& word) {
    return word.size() > 2 && summary.contains(word);
  });
}

std::string listOf(const std::vector<const Tool*>& tools,
                   const std::function<bool(const Tool&)>& getsSummary) {
  std::string list;
  for (const Tool* tool : tools) {
    list.append("\n").append(providerName(tool->name));
    const std::string_view summary = firstSentence(tool->description);
    if (!summary.empty() && getsSummary(*tool)) list.append(": ").append(shorten(summary, maxSummaryBytes));
  }
  return list;
}

// Lists the words in the tools' names, the most frequent first.
std::string topicsOf(const std::vector<const Tool*>& tools, std::size_t maxBytes) {
  std::map<std::string, int> uses;
  for (const Tool* tool : tools) {
    for (std::string& word : searchWords(tool->name)) {
      ++uses[std::move(word)];
    }
  }
  std::vector<std::pair<std::string, int>> ranked(uses.begin(), uses.end());
  std::ranges::stable_sort(ranked, std::greater(), &std::pair<std::string, int>::second);
  std::string topics;
  for (const auto& [word, count] : ranked) {
    if (topics.size() + word.size() >= maxBytes) break;
    topics.append(" ").append(word);
  }
  return topics;
}

}  // namespace

std::string toolIndex(const std::vector<const Tool*>& tools, std::size_t maxBytes, bool isTerse) {
  if (tools.empty()) return "";
  std::string list = listOf(tools, [&](const Tool&) { return !isTerse; });
  if (list.size() > std::min(maxBytes, maxBytesWithAllSummaries)) list = listOf(tools, hasOpaqueName);
  if (list.size() > maxBytes) list = listOf(tools, [](const Tool&) { return false; });
  if (list.size() <= maxBytes) return std::format("\n\nYou also have these tools:{}\n\n{}", list, howToUse);
  return std::format(
      "\n\nYou also have {} tools that are too many to list, so search for them with the query of findTools. "
      "Their names are made of these words:{}\n\n{}",
      tools.size(), topicsOf(tools, std::min(maxBytes, maxTopicBytes)), howToUse);
}

}  // namespace mcpstack::models
