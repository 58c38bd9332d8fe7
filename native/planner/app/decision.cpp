#include "native/planner/app/decision.h"

#include <algorithm>

#include "native/planner/app/report.h"
#include "native/planner/language/spelling.h"
#include "shared/core/schema.h"
#include "shared/core/text.h"

namespace mcpstack::planner::app {
namespace {

using Move = Decision::Move;

constexpr std::size_t mostCalls = 10;

Text summaryOf(const Ability& ability) {
  const std::string_view description = trim(ability.tool->description);
  const std::string_view first =
      description.substr(0, std::min(description.find(". "), description.find('\n')));
  const Text name = fill("**{}**", {labelOf(ability.phrase())});
  return first.empty() ? name : fill("{}: {}", {name, sentence(shorten(first, 160))});
}

// "order" for `orderId`, and "due date" for `dueDate`.
std::string spokenName(const Parameter& parameter, const Ability& ability) {
  std::vector<std::string> words = nameWords(parameter.name);
  if (parameter.type == Parameter::Type::id && !words.empty() && among(words.back(), "id ids uuid"))
    words.pop_back();
  return words.empty() ? ability.object : join(words, " ");
}

Text askFor(const Gap& gap, const Ability& ability) {
  using enum Parameter::Type;
  const Parameter& parameter = *gap.parameter;
  const std::string name = spokenName(parameter, ability);
  Texts options;
  for (const Known& option : gap.options) {
    const Text id = plainText(option.id);
    options.push_back(option.label.empty() ? id : fill("{} ({})", {id, option.label}));
  }
  if (!gap.description.empty())
    return fill("I found no {} that matches “{}”. What is its ID?", {name, gap.description});
  if (!options.empty()) return fill("Which {}: {}?", {name, series(options, "or")});
  if (parameter.type == id) return fill("Which {}? Give me its ID.", {name});
  if (parameter.type == flag) return fill("Should “{}” be on or off?", {name});
  if (parameter.type == dateTime) return fill("What day and time (UTC) should I use for “{}”?", {name});
  if (parameter.isNamedLike("body text message content"))
    return fill("What should the {} say?", {ability.object.empty() ? name : ability.object});
  return fill("What should I use for “{}”?", {name});
}

// Why a change that seems to be meant cannot simply be made. Empty if it can.
Text reservation(const Fit& fit, const Clause& clause) {
  if (!fit.isOrdered || clause.inDoubt) return fill("I have changed nothing. {}", {summaryOf(*fit.ability)});
  if (fit.leftOver.empty()) return {};
  std::vector<std::string> words;
  std::ranges::transform(fit.leftOver, std::back_inserter(words), &Word::text);
  return fill("I did not follow “{}”, so I have changed nothing.", {shorten(join(words, " "), 80)});
}

const Ability* listerFor(const Parameter& id, std::span<const Ability> abilities) {
  for (const Ability& ability : abilities) {
    const bool lists = ability.action == Action::read && !ability.changes && isPlural(ability.object);
    if (lists && ability.isAbout(id) && !ability.needsArguments()) return &ability;
  }
  return nullptr;
}

Texts changeableNames(const Fit& fit) {
  Texts names;
  for (const Parameter& parameter : fit.ability->parameters) {
    if (parameter.type == Parameter::Type::id && parameter.required) continue;
    if (parameter.required || parameter.in(fit.arguments).exists()) return {};
    names.emplace_back(spokenName(parameter, *fit.ability));
  }
  return names;
}

Decision callsFor(Fit fit) {
  const Ability& ability = *fit.ability;
  if (fit.repeats.size() > mostCalls) {
    return {.words = fill("I can do that for up to {} at a time.", {std::int64_t{mostCalls}})};
  }
  Decision decision{.move = Move::call};
  for (std::size_t at = 0; at < std::max(fit.repeats.size(), 1UZ); ++at) {
    if (fit.repeated != nullptr) fit.repeated->put(fit.arguments, fit.repeats[at]);
    if (const Result<> valid = validate(ability.schema, fit.arguments); !valid) {
      return {.words =
                  fill("I cannot {} with that. {}", {ability.phrase(), sentence(valid.error().message)})};
    }
    decision.calls.push_back({.name = ability.tool->name, .arguments = fit.arguments.dump()});
  }
  decision.fit = std::move(fit);
  return decision;
}

Decision carryThrough(Fit fit, const Errand& errand, std::span<const Ability> abilities) {
  const Ability& ability = *fit.ability;
  const auto ask = [&](Move move, const Text& words) { return Decision{move, words, {}, std::move(fit)}; };
  const bool excludes = std::ranges::any_of(fit.leftOver, isNegation, &Word::plain);
  if (excludes && (!ability.changes || !fit.isOrdered)) {
    return {.words = ability.changes ? "Understood. I have changed nothing."
                                     : "I cannot leave things out. Tell me which ones you do want."};
  }
  for (const Gap& gap : fit.gaps) {
    const Ability* lister =
        gap.description.empty() || errand.lookedUp ? nullptr : listerFor(*gap.parameter, abilities);
    if (lister != nullptr)
      return {.move = Move::lookUp, .calls = {{.name = lister->tool->name, .arguments = "{}"}}};
  }
  if (const Text doubt = reservation(fit, errand.clause);
      ability.changes && !errand.consented && !doubt.empty()) {
    Json shown = fit.arguments;
    if (fit.repeated != nullptr) {
      Json all = Json::array();
      for (const Json& id : fit.repeats) {
        all.push(id);
      }
      fit.repeated->put(shown, std::move(all));
    }
    return ask(Move::askConsent, fill("{}\n\nDo you want me to {}{}?",
                                      {doubt, deed(ability, ability.verb), inBrackets(shown)}));
  }
  if (!fit.gaps.empty()) {
    const Gap& gap = fit.gaps.front();
    if (gap.parameter->type != Parameter::Type::other) return ask(Move::askArgument, askFor(gap, ability));
    return {.words = fill("To {}, I would have to put together “{}”, which takes a language model.",
                          {ability.phrase(), gap.parameter->name})};
  }
  if (const Texts names = changeableNames(fit); ability.action == Action::update && !names.empty()) {
    return ask(Move::askChange, fill("What should change ({}), and to what?", {series(names, "or")}));
  }
  return callsFor(std::move(fit));
}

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

Text describeAbilities(std::span<const Ability> abilities) {
  constexpr std::size_t mostListed = 12;
  if (abilities.empty()) return "I have no tools here, and without a language model I can only use tools.";
  Texts lines;
  std::ranges::transform(abilities | std::views::take(mostListed), std::back_inserter(lines), summaryOf);
  if (abilities.size() > mostListed)
    lines.push_back(fill("and {}", {several(abilities.size() - mostListed, "other tool")}));
  return fill("Here is what I can do:\n\n{}", {bullets(lines)});
}

bool isThanks(std::string_view message) {
  return consistsOf(message, "thanks thank", "you ok okay great perfect many so very much a lot");
}

bool isRefusal(std::string_view message) {
  return consistsOf(message, "no nope cancel stop never nevermind forget dont not nothing",
                    "mind it that thanks do now please actually");
}

Decision decide(const Errand& errand, std::span<const Ability> abilities, const Memory& memory) {
  const Clause& clause = errand.clause;
  if (clause.mood == Clause::Mood::negated) return {.words = "Understood. I have changed nothing."};
  std::vector<Fit> fits = rankTools(abilities, clause, memory);
  if (errand.chosen != nullptr)
    std::erase_if(fits, [&](const Fit& fit) { return fit.ability != errand.chosen; });
  if (fits.empty()) {
    const bool wantsHelp = clause.has("help you") && clause.words.size() < 8;
    return {.words = fill(wantsHelp ? "{}" : "I did not find a way to do that. {}",
                          {describeAbilities(abilities)})};
  }

  Decision tie{.move = Move::askTool};
  Texts phrases;
  for (const Fit& fit : fits) {
    if (fits.front().score - fit.score > 0.1) break;
    tie.rivals.push_back(fit.ability);
    phrases.emplace_back(fit.ability->phrase());
  }
  if (tie.rivals.size() > 1) {
    tie.words = fill("Which do you mean: {}?", {series(phrases, "or")});
    return tie;
  }

  Fit fit = std::move(fits.front());
  for (const Parameter& parameter : fit.ability->parameters) {
    const JsonView answer = parameter.in(errand.settled);
    if (!answer.exists()) continue;
    parameter.put(fit.arguments, answer);
    std::erase_if(fit.gaps, [&](const Gap& gap) { return gap.parameter == &parameter; });
  }
  return carryThrough(std::move(fit), errand, abilities);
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
  if (value) gap.parameter->put(errand.settled, *std::move(value));
  return value.has_value();
}

}  // namespace mcpstack::planner::app
