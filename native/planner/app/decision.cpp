#include "native/planner/app/decision.h"

#include <algorithm>

#include "native/planner/app/report.h"
#include "shared/core/schema.h"
#include "shared/core/text.h"

namespace mcpstack::planner::app {
namespace {

constexpr std::size_t mostCalls = 10;
constexpr std::size_t longestSummary = 160;
constexpr std::size_t longestAside = 80;
// Tools whose scores are this near are equally likely.
constexpr double tieMargin = 0.1;

Text summaryOf(const Ability& ability) {
  const std::string_view description = trim(ability.tool->description);
  const std::string_view first =
      description.substr(0, std::min(description.find(". "), description.find('\n')));
  const Text name = fill("**{}**", {labelOf(ability.phrase())});
  const bool addsNothing = first.empty() || squash(first) == squash(ability.phrase());
  return addsNothing ? name : fill("{}: {}", {name, sentence(shorten(first, longestSummary))});
}

// "order" for `orderId`, and "due date" for `dueDate`.
std::string spokenName(const Parameter& parameter, const Ability& ability) {
  std::vector<std::string> words = parameter.words;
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
    const Text id = option.id.asText();
    options.push_back(option.label.empty() ? id : fill("{} ({})", {id, shorten(option.label, longestAside)}));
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
  return fill("I did not follow “{}”, so I have changed nothing.", {shorten(join(words, " "), longestAside)});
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

Decision carryThrough(Fit fit, const Errand& errand, Toolbox& toolbox) {
  const Ability& ability = *fit.ability;
  const auto ask = [&](Move move, const Text& words) { return Decision{move, words, {}, std::move(fit)}; };
  const bool excludes = std::ranges::any_of(fit.leftOver, isNegation, &Word::plain);
  if (excludes && (!ability.changes || !fit.isOrdered)) {
    return {.words = ability.changes ? "Understood. I have changed nothing."
                                     : "I cannot leave things out. Tell me which ones you do want."};
  }
  for (const Gap& gap : fit.gaps) {
    const bool mayLookUp =
        !gap.description.empty() && !errand.lookedUp && (fit.isOrdered || !ability.changes);
    const Ability* lister = mayLookUp ? toolbox.listerOf(*gap.parameter) : nullptr;
    if (lister != nullptr)
      return {.move = Move::lookUp, .calls = {{.name = lister->tool->name, .arguments = "{}"}}, .fit = fit};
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

}  // namespace

Text describeAbilities(std::span<const Ability> abilities) {
  constexpr std::size_t mostListed = 12;
  if (abilities.empty()) {
    return "I have no tools here, and without a language model I can only use tools. If you are not signed "
           "in, "
           "signing in may give me some.";
  }
  Texts lines;
  std::ranges::transform(abilities | std::views::take(mostListed), std::back_inserter(lines), summaryOf);
  if (abilities.size() > mostListed)
    lines.push_back(fill("and {}", {several(abilities.size() - mostListed, "other tool")}));
  return fill("Here is what I can do:\n\n{}", {bullets(lines)});
}

Decision decide(const Errand& errand, Toolbox& toolbox, const Memory& memory) {
  const Clause& clause = errand.clause;
  if (clause.mood == Clause::Mood::negated) return {.words = "Understood. I have changed nothing."};
  std::vector<Fit> fits =
      rankTools(errand.chosen != nullptr ? Abilities{errand.chosen} : clause.candidates, clause, memory);
  if (fits.empty()) {
    const bool wantsHelp = clause.has("help you") && clause.words.size() < 8;
    return {.words = fill(wantsHelp ? "{}" : "I did not find a way to do that. {}",
                          {describeAbilities(toolbox.outlines())})};
  }

  Decision tie{.move = Move::askTool};
  Texts phrases;
  for (const Fit& fit : fits) {
    if (fits.front().score - fit.score > tieMargin) break;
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
  return carryThrough(std::move(fit), errand, toolbox);
}

}  // namespace mcpstack::planner::app
