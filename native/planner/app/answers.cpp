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

// Returns the one option that the words pick, by its position or by words that no other option shares.
std::optional<std::size_t> pickAmong(const std::vector<std::string>& options, const Words& words) {
  Stems said;
  for (const Word& word : words) {
    if (const auto place = ordinalOf(word.plain, options.size())) return place;
    said.insert(word.wordStem);
  }
  std::vector<std::ptrdiff_t> shared;
  for (const std::string& option : options) {
    const std::vector<std::string> stems = stemsOf(option);
    shared.push_back(
        std::ranges::count_if(Stems(stems.begin(), stems.end()),
                              [&](const std::string& wordStem) { return said.contains(wordStem); }));
  }
  const auto best = std::ranges::max_element(shared);
  if (best == shared.end() || *best == 0 || std::ranges::count(shared, *best) > 1) return std::nullopt;
  return best - shared.begin();
}

std::optional<Json> answerFor(const MissingArgument& missing, const Words& words, const Memory& memory) {
  const Parameter& parameter = *missing.parameter;
  if (parameter.type == Parameter::Type::text) return Json(typedText(words));
  std::vector<std::string> labels;
  labels.reserve(missing.options.size());
  for (const KnownItem& option : missing.options) {
    labels.emplace_back(option.label);
  }
  if (const auto place = pickAmong(labels, words)) return Json(missing.options[*place].id);

  // The answer is parsed as a request to a tool that has only this parameter.
  const Tool tool;
  ToolInfo alone{.tool = &tool, .parameters = {parameter}};
  alone.parameters.front().required = true;
  const Clause clause{.words = words};
  const ToolMatch match = ArgumentReader(alone, clause, memory).read();
  if (match.given > 0 && match.missingArguments.empty() && match.leftOver.empty() && match.repeats.empty())
    return Json(parameter.in(match.arguments));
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

bool takeAnswer(PendingRequest& request, const Decision& asked, Words words,
                const std::optional<Clauses>& clauses, const Memory& memory) {
  if (words.empty() || isRefusal(words)) return false;
  if (asked.match.info != nullptr) request.chosen = asked.match.info;
  if (asked.action == NextAction::askConsent) {
    request.consented = isConsent(words);
    return request.consented;
  }

  if (asked.action == NextAction::askTool) {
    std::vector<std::string> phrases;
    std::ranges::transform(asked.rivals, std::back_inserter(phrases), &ToolInfo::phrase);
    const std::optional<std::size_t> place = pickAmong(phrases, words);
    const bool isPlainPick =
        place && words.size() <= 4 && std::ranges::none_of(words, isNegation, &Word::plain);
    if (isPlainPick) request.chosen = asked.rivals[*place];
    return isPlainPick;
  }

  // Someone who is asked for a text may well dictate a sentence, so only a clear new request is not taken as
  // the text.
  const bool wantsText = asked.action == NextAction::askArgument &&
                         asked.match.missingArguments.front().parameter->type == Parameter::Type::text;
  if (!wantsText && (!clauses || request.clause.words.size() + words.size() > maxRequestWords)) return false;
  // A question or a refusal may be the dictated text or may be meant literally, so the change then needs
  // consent.
  const auto doubt = [&] {
    if (request.chosen->action == Action::draft) return;
    request.clause.inDoubt = true;
    request.consented = false;
  };
  if (!clauses) doubt();
  for (const Clause& clause : clauses.value_or(Clauses())) {
    if (clause.mood == Clause::Mood::statement) continue;
    if (clause.mood != Clause::Mood::command) doubt();
    if (!wantsText && clause.mood != Clause::Mood::command) return false;
    const std::vector<ToolMatch> matches = rankTools(clause.candidates, clause, memory);
    const bool isClear = !matches.empty() && matches.front().leftOver.empty() &&
                         matches.front().missingArguments.empty() && clause.words.size() > 1;
    if (isClear && (asked.action != NextAction::askChange || matches.front().info != request.chosen))
      return false;
  }

  if (asked.action == NextAction::askChange) {
    if (wordAt(words, words.size() - 1).isMark(".")) words.pop_back();
    if (words.size() > 1 && words.front().verb.means == Action::update) words.erase(words.begin());
    request.clause.words.insert(request.clause.words.end(), words.begin(), words.end());
    return true;
  }
  const MissingArgument& missing = asked.match.missingArguments.front();
  std::optional<Json> value = answerFor(missing, words, memory);
  if (value) {
    missing.parameter->put(request.settled, *std::move(value));
    return true;
  }
  // An answer such as "the one about the lamp" is looked up as if the request had included it.
  if (missing.parameter->type != Parameter::Type::id || !missing.description.empty()) return false;
  std::erase_if(words, [](const Word& word) { return !word.hasContent(); });
  request.clause.words.insert(request.clause.words.begin() + 1, words.begin(), words.end());
  return !words.empty();
}

}  // namespace mcpstack::planner::app
