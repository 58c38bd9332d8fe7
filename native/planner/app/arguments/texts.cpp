// This part of ArgumentReader reads free text: what is dictated, quoted or named, and words that nothing else
// explains.
#include <algorithm>

#include "native/planner/app/arguments/reader.h"
#include "shared/core/text.h"

namespace mcpstack::planner::app {
namespace {

constexpr std::string_view longTextNames = "body text message content description note comment reason";
constexpr std::string_view shortTextNames = "title name subject query q search topic summary reason";

}  // namespace

const Parameter* ArgumentReader::openText(std::string_view preferredNames) const {
  const Parameter* best = nullptr;
  int bestRank = 0;
  for (const Parameter& parameter : info_.parameters) {
    if (parameter.type != Parameter::Type::text || !isOpen(parameter)) continue;
    const int rank = (parameter.isNamedLike(preferredNames) ? 2 : 0) + (parameter.required ? 1 : 0);
    if (rank <= bestRank) continue;
    best = &parameter;
    bestRank = rank;
  }
  return best;
}

// Returns the text that starts at `begin` and runs until another argument or a condition begins.
ArgumentReader::WordRange ArgumentReader::textFrom(std::size_t begin) const {
  if (at(begin).form == Word::Form::quoted) return {begin, isFree(begin) ? begin + 1 : begin};
  const auto namesAnother = [&](std::size_t position) {
    const bool isSetOff = at(position - 1).is("with and") || at(position - 1).isMark(",");
    return isSetOff && std::ranges::any_of(info_.parameters,
                                           [&](const Parameter& each) { return names(position, each); });
  };
  WordRange range{begin, begin};
  while (isFree(range.end) && !at(range.end).is("if unless") && !namesAnother(range.end)) {
    ++range.end;
  }
  const bool isCutShort = range.end < taken_.size();
  const auto isLink = [&](std::size_t position) {
    const Word& word = at(position);
    return word.is("please") || (isCutShort && (!word.hasContent() || describesTool(position))) ||
           word.isMark(",");
  };
  while (range.end > begin && isLink(range.end - 1)) {
    --range.end;
  }
  return range;
}

ArgumentReader::WordRange ArgumentReader::looseRange(std::size_t from) const {
  const auto isLoose = [&](std::size_t position) {
    const Word& word = at(position);
    const bool isVerb = (position == 0 && clause_.mood == Clause::Mood::command) ||
                        (clause_.mood != Clause::Mood::command && word.verb.means != Action::own);
    // "New" is a filler, but not in "New York".
    const bool isName =
        position > 0 && word.text.size() > 2 && isCapital(word.text.front()) && !word.is("ive");
    return isFree(position) && (word.hasContent() || isName) && !isVerb && !describesTool(position) &&
           !opensName(word) && !word.is("draft selected");
  };
  WordRange range{from, from};
  const auto isDescribed = [&](std::size_t position) {
    return at(position).text == at(position).plain && info_.descriptionStems.contains(at(position).wordStem);
  };
  while (range.begin < taken_.size() && (!isLoose(range.begin) || isDescribed(range.begin))) {
    ++range.begin;
  }
  range.end = range.begin;
  // Small words inside a phrase belong to it, as in "Lord of the Flies".
  for (std::size_t next = range.begin; isLoose(next) || (isFree(next) && at(next).is("of the a an and my"));
       ++next) {
    if (isLoose(next)) range.end = next + 1;
  }
  return range;
}

void ArgumentReader::giveText(const Parameter& parameter, WordRange range, double weight) {
  if (range.begin >= range.end) return;
  const std::string text = typedText(std::span(clause_.words).subspan(range.begin, range.end - range.begin));
  take(range);
  if (!parameter.isList) return give(parameter, text, weight);
  Json items = Json::array();
  const std::string list = replaceAll(text, " and ", ",");
  for (const std::string_view item : split(list, ',')) {
    if (!trim(item).empty()) items.push(trim(item));
  }
  give(parameter, std::move(items), weight);
}

void ArgumentReader::readMarkedTexts() {
  // These are texts that follow their parameter's name, as in "with the title Spring plan" and "title: Spring
  // plan".
  for (const Parameter& parameter : info_.parameters) {
    for (std::size_t position = 1; position < taken_.size() && parameter.type == Parameter::Type::text;
         ++position) {
      if (!isFree(position) || !names(position, parameter) || names(position + 1, parameter) ||
          !isOpen(parameter))
        continue;
      const bool isLinked = at(position + 1).is("is") || at(position + 1).isMark(":=");
      const std::size_t before = position - (at(position - 1).is("the a") ? 2 : 1);
      if (!isLinked && !at(before).is("with and") && !at(before).isMark(",") &&
          at(position + 1).form != Word::Form::quoted)
        continue;
      if (at(position + 1).is("to")) continue;
      giveText(parameter, textFrom(position + (isLinked ? 2 : 1)), 1);
      take({position, position + 1});
    }
  }

  if (const Parameter* parameter = clause_.dictated ? openText(longTextNames) : nullptr) {
    give(*parameter, *clause_.dictated);
  } else if (clause_.dictated) {
    match_.leftOver.push_back({.form = Word::Form::quoted, .text = *clause_.dictated});
  }

  const Parameter* named = openText(shortTextNames);
  for (const Parameter& parameter : info_.parameters) {
    const auto isItsName = [&](std::size_t position) { return names(position, parameter); };
    const bool isMentioned = std::ranges::any_of(std::views::iota(0UZ, nameStart_), isItsName);
    if (parameter.type == Parameter::Type::text && isOpen(parameter) && isMentioned) named = &parameter;
  }
  // In "close the order about the lamp", the words after "about" pick an order and are not a new text.
  const bool picksOne = info_.action == Action::update && opensName(at(nameStart_ - 1));
  if (named != nullptr && nameStart_ < taken_.size() && !picksOne) {
    giveText(*named, textFrom(nameStart_), 1);
    take({nameStart_ - 1, nameStart_});
  }

  for (std::size_t position = 0; position < taken_.size(); ++position) {
    if (at(position).form != Word::Form::quoted) continue;
    const Parameter* parameter = openText(info_.action == Action::update ? "" : shortTextNames);
    if (parameter != nullptr) giveText(*parameter, textFrom(position), 1);
  }
}

void ArgumentReader::readLooseTexts() {
  for (const int minTie : {1, 0}) {
    for (const Parameter& parameter : info_.parameters) {
      if (parameter.type != Parameter::Type::text) continue;
      const bool isQuery = !info_.changes && parameter.isNamedLike("query q search term keyword text name");
      if (minTie == 0 && !parameter.required && !isQuery) continue;
      // Words such as "a polite apology" describe a message. They are not its text.
      if (parameter.isNamedLike("body message content") && !isQuery) continue;
      for (WordRange range = looseRange(0); range.begin < range.end && isOpen(parameter);
           range = looseRange(range.end)) {
        const auto words = std::span(clause_.words).subspan(range.begin, range.end - range.begin);
        const bool qualifies =
            std::ranges::any_of(words, isHedge, &Word::plain) || isNegation(words.front().plain);
        const bool isAdjective = at(range.begin - 1).is("a an") && describesTool(range.end);
        const int strength = tie(range, parameter);
        if (qualifies || isAdjective || strength < minTie) continue;
        giveText(parameter, range, strength > 0 ? 0.75 : 0.15);
      }
    }
  }
}

// Uses the page's draft as the text for a request such as "save it".
void ArgumentReader::recallDraft() {
  const bool saves = info_.action != Action::draft && at(0).is("save send submit post publish add") &&
                     clause_.has("it that this the my") && !clause_.has("a an");
  if (!saves || memory_.draft().empty()) return;
  const Parameter* best = nullptr;
  for (const Parameter& parameter : info_.parameters) {
    if (parameter.type != Parameter::Type::text || !parameter.required || !isOpen(parameter)) continue;
    if (best == nullptr || (parameter.isNamedLike(longTextNames) && !best->isNamedLike(longTextNames)))
      best = &parameter;
  }
  if (best != nullptr) give(*best, memory_.draft(), 0.5);
}

}  // namespace mcpstack::planner::app
