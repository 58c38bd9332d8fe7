// Free text for a tool: dictated, quoted, named, or whatever words nothing else explains.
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
  for (const Parameter& parameter : ability_.parameters) {
    if (parameter.type != Parameter::Type::text || !isOpen(parameter)) continue;
    const int rank = (parameter.isNamedLike(preferredNames) ? 2 : 0) + (parameter.required ? 1 : 0);
    if (rank <= bestRank) continue;
    best = &parameter;
    bestRank = rank;
  }
  return best;
}

// Runs until another argument or a condition begins.
ArgumentReader::Run ArgumentReader::textFrom(std::size_t begin) const {
  if (at(begin).form == Word::Form::quoted) return {begin, isFree(begin) ? begin + 1 : begin};
  const auto namesAnother = [&](std::size_t position) {
    const bool isSetOff = at(position - 1).is("with and") || at(position - 1).isMark(",");
    return isSetOff && std::ranges::any_of(ability_.parameters,
                                           [&](const Parameter& each) { return names(position, each); });
  };
  Run run{begin, begin};
  while (isFree(run.end) && !at(run.end).is("if unless") && !namesAnother(run.end)) {
    ++run.end;
  }
  const bool isCutShort = run.end < taken_.size();
  const auto isLink = [&](std::size_t position) {
    const Word& word = at(position);
    return word.is("please") || (isCutShort && (!word.hasContent() || describesTool(position))) ||
           word.isMark(",");
  };
  while (run.end > begin && isLink(run.end - 1)) {
    --run.end;
  }
  return run;
}

ArgumentReader::Run ArgumentReader::looseRun(std::size_t from) const {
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
  Run run{from, from};
  const auto isDescribed = [&](std::size_t position) {
    return at(position).text == at(position).plain && ability_.descriptionRoots.contains(at(position).root);
  };
  while (run.begin < taken_.size() && (!isLoose(run.begin) || isDescribed(run.begin))) {
    ++run.begin;
  }
  run.end = run.begin;
  // Small words inside a phrase belong to it: "Lord of the Flies".
  for (std::size_t next = run.begin; isLoose(next) || (isFree(next) && at(next).is("of the a an and my"));
       ++next) {
    if (isLoose(next)) run.end = next + 1;
  }
  return run;
}

void ArgumentReader::giveText(const Parameter& parameter, Run run, double weight) {
  if (run.begin >= run.end) return;
  const std::string text = typedText(std::span(clause_.words).subspan(run.begin, run.end - run.begin));
  take(run);
  if (!parameter.isList) return give(parameter, text, weight);
  Json items = Json::array();
  const std::string list = replaceAll(text, " and ", ",");
  for (const std::string_view item : split(list, ',')) {
    if (!trim(item).empty()) items.push(trim(item));
  }
  give(parameter, std::move(items), weight);
}

void ArgumentReader::readMarkedTexts() {
  // "with the title Spring plan", "title: Spring plan", "set the title to Spring plan"
  for (const Parameter& parameter : ability_.parameters) {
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
    fit_.leftOver.push_back({.form = Word::Form::quoted, .text = *clause_.dictated});
  }

  const Parameter* named = openText(shortTextNames);
  for (const Parameter& parameter : ability_.parameters) {
    const auto isItsName = [&](std::size_t position) { return names(position, parameter); };
    const bool isMentioned = std::ranges::any_of(std::views::iota(0UZ, nameStart_), isItsName);
    if (parameter.type == Parameter::Type::text && isOpen(parameter) && isMentioned) named = &parameter;
  }
  // In "close the order about the lamp", the words say which one.
  const bool picksOne = ability_.action == Action::update && opensName(at(nameStart_ - 1));
  if (named != nullptr && nameStart_ < taken_.size() && !picksOne) {
    giveText(*named, textFrom(nameStart_), 1);
    take({nameStart_ - 1, nameStart_});
  }

  for (std::size_t position = 0; position < taken_.size(); ++position) {
    if (at(position).form != Word::Form::quoted) continue;
    const Parameter* parameter = openText(ability_.action == Action::update ? "" : shortTextNames);
    if (parameter != nullptr) giveText(*parameter, textFrom(position), 1);
  }
}

void ArgumentReader::readLooseTexts() {
  for (const int leastTie : {1, 0}) {
    for (const Parameter& parameter : ability_.parameters) {
      if (parameter.type != Parameter::Type::text) continue;
      const bool isQuery =
          !ability_.changes && parameter.isNamedLike("query q search term keyword text name");
      if (leastTie == 0 && !parameter.required && !isQuery) continue;
      // Words such as "a polite apology" describe a message. They are not its text.
      if (parameter.isNamedLike("body message content") && !isQuery) continue;
      for (Run run = looseRun(0); run.begin < run.end && isOpen(parameter); run = looseRun(run.end)) {
        const auto words = std::span(clause_.words).subspan(run.begin, run.end - run.begin);
        const bool qualifies =
            std::ranges::any_of(words, isHedge, &Word::plain) || isNegation(words.front().plain);
        const bool isAdjective = at(run.begin - 1).is("a an") && describesTool(run.end);
        const int strength = tie(run, parameter);
        if (qualifies || isAdjective || strength < leastTie) continue;
        giveText(parameter, run, strength > 0 ? 0.75 : 0.15);
      }
    }
  }
}

// "Save it"
void ArgumentReader::recallDraft() {
  const bool saves = ability_.action != Action::draft && at(0).is("save send submit post publish add") &&
                     clause_.has("it that this the my") && !clause_.has("a an");
  if (!saves || memory_.draft().empty()) return;
  const Parameter* best = nullptr;
  for (const Parameter& parameter : ability_.parameters) {
    if (parameter.type != Parameter::Type::text || !parameter.required || !isOpen(parameter)) continue;
    if (best == nullptr || (parameter.isNamedLike(longTextNames) && !best->isNamedLike(longTextNames)))
      best = &parameter;
  }
  if (best != nullptr) give(*best, memory_.draft(), 0.5);
}

}  // namespace mcpstack::planner::app
