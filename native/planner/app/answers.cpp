// Reads a message as the answer to a question that the planner asked.
#include <algorithm>

#include "native/planner/app/decision.h"

namespace mcpstack::planner::app {
namespace {

bool consistsOf(std::string_view message, std::string_view keyWords, std::string_view otherWords) {
  const Words words = readWords(message);
  const auto fits = [&](const Word& word) {
    return word.isMark(".,!") || word.is(keyWords) || word.is(otherWords);
  };
  return std::ranges::all_of(words, fits) &&
         std::ranges::any_of(words, [&](const Word& word) { return word.is(keyWords); });
}

bool isConsent(std::string_view message) {
  return consistsOf(message, "yes yeah yep sure ok okay ahead do confirm please", "go it that thanks");
}

// The one option that the words pick, by its place or by words that no other option shares.
std::optional<std::size_t> pickAmong(const std::vector<std::string>& options, const Words& words) {
  std::vector<std::ptrdiff_t> shared;
  for (const std::string& option : options) {
    const std::vector<std::string> roots = rootsOf(option);
    shared.push_back(std::ranges::count_if(
        words, [&](const Word& word) { return std::ranges::contains(roots, word.root); }));
  }
  for (const Word& word : words) {
    if (const auto place = ordinalOf(word, options.size())) return place;
  }
  const auto best = std::ranges::max_element(shared);
  if (best == shared.end() || *best == 0 || std::ranges::count(shared, *best) > 1) return std::nullopt;
  return best - shared.begin();
}

std::optional<Json> answerFor(const Gap& gap, const Words& words, const Memory& memory) {
  const Parameter& parameter = *gap.parameter;
  if (parameter.type == Parameter::Type::text) return Json(typedText(words));
  std::vector<std::string> labels;
  std::ranges::transform(gap.options, std::back_inserter(labels), &Known::label);
  if (const auto place = pickAmong(labels, words)) return gap.options[*place].id;

  // Reads the answer as a request to a tool that takes nothing else.
  Ability alone{.parameters = {parameter}};
  const Tool tool;
  alone.tool = &tool;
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

bool isThanks(std::string_view message) {
  return consistsOf(message, "thanks thank", "you ok okay great perfect many so very much a lot");
}

bool isRefusal(std::string_view message) {
  return consistsOf(message, "no nope cancel stop never nevermind forget dont not nothing",
                    "mind it that thanks do now please actually");
}

bool takeAnswer(Errand& errand, const Decision& asked, std::string_view message,
                std::span<const Ability> abilities, const Memory& memory) {
  Words words = readWords(message);
  if (words.empty() || isRefusal(message)) return false;
  if (asked.fit.ability != nullptr) errand.chosen = asked.fit.ability;
  if (asked.move == Move::askConsent) {
    errand.consented = isConsent(message);
    return errand.consented;
  }

  // Someone who is asked for a text may well dictate a sentence. Only a clear new request is not one.
  const bool wantsText =
      asked.move == Move::askArgument && asked.fit.gaps.front().parameter->type == Parameter::Type::text;
  if (asked.move == Move::askTool) {
    std::vector<std::string> phrases;
    std::ranges::transform(asked.rivals, std::back_inserter(phrases), &Ability::phrase);
    const std::optional<std::size_t> place = pickAmong(phrases, words);
    const bool isPlainPick =
        place && words.size() <= 4 && std::ranges::none_of(words, isNegation, &Word::plain);
    if (isPlainPick) errand.chosen = asked.rivals[*place];
    return isPlainPick;
  }
  for (const Clause& clause : readClauses(message, abilities)) {
    if (clause.mood == Clause::Mood::statement) continue;
    // A question or a refusal may be the text, but then again it may be meant as it stands.
    if (clause.mood != Clause::Mood::command && errand.chosen->action != Action::draft) {
      errand.clause.inDoubt = true;
      errand.consented = false;
    }
    if (!wantsText && clause.mood != Clause::Mood::command) return false;
    const std::vector<Fit> fits = rankTools(abilities, clause, memory);
    const bool isClear = !fits.empty() && fits.front().leftOver.empty() && fits.front().gaps.empty();
    if (isClear && clause.words.size() > 1 &&
        (asked.move != Move::askChange || fits.front().ability != errand.chosen))
      return false;
  }

  if (asked.move == Move::askChange) {
    if (wordAt(words, words.size() - 1).isMark(".")) words.pop_back();
    if (words.size() > 1 && verbOf(words.front().plain).means == Action::update) words.erase(words.begin());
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
