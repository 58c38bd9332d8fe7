// This part of ArgumentReader reads arguments with a few possible values: enums and booleans.
#include <algorithm>

#include "native/planner/app/arguments/reader.h"

namespace mcpstack::planner::app {

void ArgumentReader::readPhrases() {
  constexpr std::size_t maxWords = 3;
  // "Open" is the verb in "open A-17", but a value in "open orders".
  const bool startsWithVerb = at(0).verb.means == Action::open &&
                              (info_.changes || !std::ranges::any_of(clause_.words, isPlural, &Word::plain));
  for (std::size_t begin = startsWithVerb ? 1 : 0; begin < taken_.size(); ++begin) {
    std::string spelled;
    for (std::size_t last = begin; last < begin + maxWords && at(last).form != Word::Form::mark; ++last) {
      if (at(last).text.size() > longestWord) break;
      spelled += squash(at(last).text);
      std::string wordStem = stemOf(spelled);
      const std::span<const std::string> synonyms = synonymsOf(wordStem);
      phrases_.push_back({{begin, last + 1}, std::move(wordStem), synonyms});
    }
  }
}

std::optional<ArgumentReader::WordRange> ArgumentReader::findChoice(const Parameter& parameter,
                                                                    const Choice& choice,
                                                                    bool loosely) const {
  for (const auto& [range, wordStem, synonyms] : phrases_) {
    const bool matches =
        loosely ? std::ranges::contains(synonyms, choice.wordStem) || isTypoOf(wordStem, choice.wordStem)
                : wordStem == choice.wordStem;
    if (!matches) continue;
    const bool isAllFree = std::ranges::all_of(std::views::iota(range.begin, range.end),
                                               [&](std::size_t position) { return isFree(position); });
    if (isAllFree && !isInsideName(range, parameter) && tie(range, parameter) >= 0) return range;
  }
  return std::nullopt;
}

void ArgumentReader::readChoice(const Parameter& parameter) {
  if (phrases_.empty()) readPhrases();
  std::vector<KnownItem> found;
  for (const bool loosely : {false, true}) {
    for (const Choice& choice : parameter.choices) {
      const std::optional<WordRange> range = findChoice(parameter, choice, loosely);
      if (!range) continue;
      // "Clear the filters" stands for the "all" of every parameter.
      const bool servesOthers = range->begin == 0 && at(0).is("clear reset");
      if (!servesOthers) take({range->begin, range->end + (names(range->end, parameter) ? 1 : 0)});
      const bool isOldValue = info_.action == Action::update && at(range->begin - 1).is("from");
      if (!isOldValue) found.push_back({.id = choice.value});
    }
    if (!found.empty()) break;
  }
  // In "all open orders", "all" is not one of the chosen values.
  if (found.size() > 1)
    std::erase_if(found, [](const KnownItem& each) { return among(each.id.string(), "all any"); });
  if (found.empty()) return;
  if (found.size() > 1 && !parameter.isList) {
    match_.given += 1;
    match_.missingArguments.push_back({.parameter = &parameter, .options = std::move(found)});
    return;
  }
  Json all = Json::array();
  for (const KnownItem& each : found) {
    all.push(each.id);
  }
  give(parameter, parameter.isList ? all : Json(found.front().id));
}

void ArgumentReader::readFlag(const Parameter& parameter) {
  std::optional<bool> value;
  for (std::size_t position = 0; position < std::min(nameStart_, taken_.size()); ++position) {
    const Word& word = at(position);
    const bool isOpposite =
        word.wordStem.starts_with("un") && std::ranges::contains(parameter.stems, word.wordStem.substr(2));
    if (!isFree(position) || (!names(position, parameter) && !isOpposite)) continue;
    const bool isDenied = position > 1 && at(position - 1).is("not no without");
    take({position - (isDenied ? 1 : 0), position + 1});
    value = !isOpposite && !isDenied;
  }
  for (std::size_t position = 0; position < taken_.size() && (value || parameter.required); ++position) {
    const Word& word = at(position);
    const bool isSwitch =
        word.is("off true false enable disable yes") ||
        (word.is("on") && (at(0).is("turn switch") || at(position + 1).form == Word::Form::mark));
    if (!isFree(position) || !isSwitch) continue;
    take({position, position + 1});
    value = !word.is("off false disable");
    break;
  }
  if (value) give(parameter, *value);
}

}  // namespace mcpstack::planner::app
