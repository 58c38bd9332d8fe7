#include "native/planner/app/answers.h"

#include <algorithm>

#include "native/planner/common/numbers.h"

namespace mcpstack::planner::app {
namespace {

bool consistsOf(const Words& words, std::string_view keyWords, std::string_view otherWords) {
  const auto fits = [&](const Word& word) {
    return word.isMark(".,!") || word.is(keyWords) || word.is(otherWords);
  };
  return std::ranges::all_of(words, fits) &&
         std::ranges::any_of(words, [&](const Word& word) { return word.is(keyWords); });
}

bool isConsent(const Words& words) {
  return consistsOf(words, "yes yeah yep sure ok okay ahead do confirm please", "go it that thanks");
}

// The one option that the words pick, by its place or by words that no other option shares.
std::optional<std::size_t> pickAmong(const std::vector<std::string>& options, const Words& words) {
  Roots said;
  for (const Word& word : words) {
    if (const auto place = ordinalOf(word.plain, options.size())) return place;
    said.insert(word.root);
  }
  std::vector<std::ptrdiff_t> shared;
  for (const std::string& option : options) {
    const std::vector<std::string> roots = rootsOf(option);
    shared.push_back(std::ranges::count_if(Roots(roots.begin(), roots.end()),
                                           [&](const std::string& root) { return said.contains(root); }));
  }
  const auto best = std::ranges::max_element(shared);
  if (best == shared.end() || *best == 0 || std::ranges::count(shared, *best) > 1) return std::nullopt;
  return best - shared.begin();
}

std::optional<Json> answerFor(const Gap& gap, const Words& words, const Memory& memory) {
  const Parameter& parameter = *gap.parameter;
  if (parameter.type == Parameter::Type::text) return Json(typedText(words));
  std::vector<std::string> labels;
  labels.reserve(gap.options.size());
  for (const Known& option : gap.options) {
    labels.emplace_back(option.label);
  }
  if (const auto place = pickAmong(labels, words)) return Json(gap.options[*place].id);

  // Reads the answer as a request to a tool that takes nothing else.
  const Tool tool;
  Ability alone{.tool = &tool, .parameters = {parameter}};
  alone.parameters.front().required = true;
  const Clause clause{.words = words};
  const Fit fit = ArgumentReader(alone, clause, memory).read();
  if (fit.given > 0 && fit.gaps.empty() && fit.leftOver.empty() && fit.repeats.empty())
    return Json(parameter.in(fit.arguments));
  const bool isBareId =
      parameter.type == Parameter::Type::id && words.size() == 1 && words.front().hasContent();
  return isBareId ? std::optional(Json(words.front().text)) : std::nullopt;
}

}  // namespace

bool isThanks(const Words& words) {
  return consistsOf(words, "thanks thank", "you ok okay great perfect many so very much a lot");
}

bool isRefusal(const Words& words) {
  return consistsOf(words, "no nope cancel stop never nevermind forget dont not nothing",
                    "mind it that thanks do now please actually");
}

bool takeAnswer(Errand& errand, const Decision& asked, Words words, const std::optional<Clauses>& clauses,
                const Memory& memory) {
  if (words.empty() || isRefusal(words)) return false;
  if (asked.fit.ability != nullptr) errand.chosen = asked.fit.ability;
  if (asked.move == Move::askConsent) {
    errand.consented = isConsent(words);
    return errand.consented;
  }

  if (asked.move == Move::askTool) {
    std::vector<std::string> phrases;
    std::ranges::transform(asked.rivals, std::back_inserter(phrases), &Ability::phrase);
    const std::optional<std::size_t> place = pickAmong(phrases, words);
    const bool isPlainPick =
        place && words.size() <= 4 && std::ranges::none_of(words, isNegation, &Word::plain);
    if (isPlainPick) errand.chosen = asked.rivals[*place];
    return isPlainPick;
  }

  // Someone who is asked for a text may well dictate a sentence. Only a clear new request is not one.
  const bool wantsText =
      asked.move == Move::askArgument && asked.fit.gaps.front().parameter->type == Parameter::Type::text;
  if (!wantsText && (!clauses || errand.clause.words.size() + words.size() > mostRequestWords)) return false;
  // A question or a refusal may be the text, but then again it may be meant as it stands.
  const auto doubt = [&] {
    if (errand.chosen->action == Action::draft) return;
    errand.clause.inDoubt = true;
    errand.consented = false;
  };
  if (!clauses) doubt();
  for (const Clause& clause : clauses.value_or(Clauses())) {
    if (clause.mood == Clause::Mood::statement) continue;
    if (clause.mood != Clause::Mood::command) doubt();
    if (!wantsText && clause.mood != Clause::Mood::command) return false;
    const std::vector<Fit> fits = rankTools(clause.candidates, clause, memory);
    const bool isClear = !fits.empty() && fits.front().leftOver.empty() && fits.front().gaps.empty() &&
                         clause.words.size() > 1;
    if (isClear && (asked.move != Move::askChange || fits.front().ability != errand.chosen)) return false;
  }

  if (asked.move == Move::askChange) {
    if (wordAt(words, words.size() - 1).isMark(".")) words.pop_back();
    if (words.size() > 1 && words.front().verb.means == Action::update) words.erase(words.begin());
    errand.clause.words.insert(errand.clause.words.end(), words.begin(), words.end());
    return true;
  }
  const Gap& gap = asked.fit.gaps.front();
  std::optional<Json> value = answerFor(gap, words, memory);
  if (value) {
    gap.parameter->put(errand.settled, *std::move(value));
    return true;
  }
  // "The one about the lamp" is looked up as if the request had said so.
  if (gap.parameter->type != Parameter::Type::id || !gap.description.empty()) return false;
  std::erase_if(words, [](const Word& word) { return !word.hasContent(); });
  errand.clause.words.insert(errand.clause.words.begin() + 1, words.begin(), words.end());
  return !words.empty();
}

}  // namespace mcpstack::planner::app
