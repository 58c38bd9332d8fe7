// Weighs each tool against a clause: its verb, its nouns, and how much of the clause its arguments explain.
#include "native/planner/app/ranking.h"

#include <algorithm>

namespace mcpstack::planner::app {
namespace {

bool asksForDraft(const Clause& clause) {
  for (std::size_t at = 0; at < clause.words.size(); ++at) {
    if (clause.words[at].is("draft") && (at == 0 || clause.words[at - 1].is("a as"))) return true;
  }
  return clause.draftOnly;
}

// How well a word serves as the tool's verb, from 0 to 4.
double verbScore(const Word& word, const Fit& fit, const Clause& clause) {
  const Ability& ability = *fit.ability;
  const Verb verb = word.verb;
  if (word.form != Word::Form::plain) return 0;
  const bool writes = verb.means == Action::create || verb.means == Action::draft || word.is("make");
  const bool isDraftTool = ability.action == Action::draft || std::ranges::contains(ability.nouns, "draft");
  if (writes && asksForDraft(clause) && ability.changes) return isDraftTool ? 4 : 0;

  if (word.plain == ability.verb || (ability.isNamedBy(word.plain) && &word == clause.words.data())) return 4;
  if (verb.means != Action::own && verb.means == ability.action)
    return word.root == ability.describedVerb ? 3.5 : 3;
  // "Open a case" makes one, but "open A-17" does not.
  const bool mayMakeOne = verb.means != Action::open || clause.has("a an new");
  const bool isBaseForm = !word.plain.ends_with("ed") && !word.isFiller;
  const bool isSameVerb =
      word.root == ability.describedVerb || std::ranges::contains(word.synonyms, ability.verbRoot);
  if (isSameVerb && isBaseForm && (mayMakeOne || !ability.changes)) return 3;
  if (verb.orElse == Action::filter && ability.action == Action::filter) return 0.5;
  if (verb.orElse != Action::own && verb.orElse == ability.action) return 2;
  if (word.is("show") && ability.action == Action::filter) return 2;
  if (word.is("open") && clause.has("a an new") && ability.action == Action::create) return 2;
  if (word.is("set change switch raise") && !ability.tool->destructive && fit.given >= 1 &&
      ability.action != Action::create && ability.action != Action::draft && ability.action != Action::read) {
    return 1.5;
  }
  // The verb was taken as a state to set: "publish it".
  const auto isState = [&](const Parameter& parameter) {
    const JsonView value = parameter.in(fit.arguments);
    if (!value.exists() || (parameter.type != Parameter::Type::choice && !value.isBool())) return false;
    return word.means(rootOf(squash(value.string(parameter.name))));
  };
  const bool setsState = ability.action == Action::update && verb.means == Action::own && isBaseForm &&
                         clause.mood == Clause::Mood::command &&
                         std::ranges::any_of(ability.parameters, isState);
  return setsState ? 3 : 0;
}

const Word* mentionOf(const std::string& noun, const Clause& clause) {
  for (const Word& word : clause.words) {
    if ((word.means(noun) || isTypoOf(word.root, noun)) && !isNegation(word.plain)) return &word;
  }
  return nullptr;
}

// What the clause says of the tool's subject. Words that its description explains are no longer left over.
double subjectScore(Fit& fit, const Clause& clause) {
  const Ability& ability = *fit.ability;
  double score = 0;
  for (const std::string& noun : ability.nouns) {
    if (mentionOf(noun, clause) != nullptr) score += &noun == &ability.nouns.back() ? 3 : 1.5;
  }
  const auto isDescribed = [&](const Word& word) {
    // Were "order" to explain "delete the order line", the whole order would go.
    const bool mayExplain = !ability.tool->destructive && ability.action != Action::remove;
    return mayExplain && !isNegation(word.plain) && !isHedge(word.plain) &&
           ability.descriptionRoots.contains(word.root);
  };
  score += static_cast<double>(std::erase_if(fit.leftOver, isDescribed));
  for (const Parameter& parameter : ability.parameters) {
    const bool isNamed = !parameter.roots.empty() && mentionOf(parameter.roots.back(), clause) != nullptr;
    if (isNamed && parameter.type != Parameter::Type::id) score += 0.5;
  }
  return score + 2 * fit.given;
}

// One thing or many, a new one or one that exists.
double numberScore(const Fit& fit, const Clause& clause) {
  const Ability& ability = *fit.ability;
  const Word* noun = ability.nouns.empty() ? nullptr : mentionOf(ability.nouns.back(), clause);
  double score = ability.action == Action::filter && clause.has("only just") ? 2.5 : 0;
  if (noun == nullptr) return score - (ability.nouns.empty() ? 0 : 0.5);
  const bool isNew = clause.has("a an new another");
  if (ability.action == Action::create || ability.action == Action::draft) return isNew ? 1 : -0.5;
  const bool meansOne = noun != clause.words.data() && (noun - 1)->is("this that") && !isPlural(noun->plain);
  if (meansOne && isPlural(ability.object)) score -= 2;
  if (!ability.changes) score += isPlural(noun->plain) == isPlural(ability.object) ? 0.75 : -0.75;
  return score;
}

// "And A-18?" goes on with the last tool, and "save it" with its subject.
double continuityScore(const Ability& ability, const Clause& clause, const Memory& memory) {
  const Ability* last = memory.lastAbility();
  if (last == nullptr) return 0;
  if (last == &ability) return clause.mood == Clause::Mood::command || ability.changes ? 0 : 2;
  const bool sharesSubject =
      !last->nouns.empty() && !ability.nouns.empty() && last->nouns.back() == ability.nouns.back();
  return last->action == Action::draft && sharesSubject && clause.has("it that this draft") ? 2 : 0;
}

std::optional<Fit> weigh(const Ability& ability, const Clause& clause, const Memory& memory) {
  Fit fit = ArgumentReader(ability, clause, memory).read();
  const bool isCommand = clause.mood == Clause::Mood::command;
  double verb = verbScore(clause.words.front(), fit, clause);
  fit.isOrdered = isCommand && verb > 0;
  if (!isCommand) {
    const auto scoreOf = [&](const Word& word) { return verbScore(word, fit, clause); };
    const Word& best = *std::ranges::max_element(clause.words, {}, scoreOf);
    // In "which are open", the word is a state.
    verb = best.is("open new") && !clause.has("a an") ? 0 : scoreOf(best);
    if (verb > 0) std::erase_if(fit.leftOver, [&](const Word& word) { return word.plain == best.plain; });
    if (ability.action == Action::read) verb = std::max(verb, 2.0);
    const bool statesValue = clause.mood == Clause::Mood::statement && fit.given >= 1;
    if (statesValue && (ability.action == Action::update || ability.action == Action::filter))
      verb = std::max(verb, 1.0);
  }
  // The arguments alone may point at a tool. It is then offered, not run.
  const bool explainsAll = fit.given >= 2 && fit.gaps.empty() && fit.leftOver.empty();
  const bool isVague = clause.words.front().is("give put set make get take");
  if (verb == 0 && (!explainsAll || !isVague || clause.draftOnly)) return std::nullopt;

  const double subject = subjectScore(fit, clause);
  const bool needsSubject =
      ability.action == Action::read || ability.action == Action::open || ability.action == Action::create;
  const bool verbSaysEnough = !needsSubject && verb >= 3 && fit.leftOver.empty();
  const bool isItsOwnVerb = (ability.action == Action::own && verb >= 3) || (verb >= 3 && fit.given > 0);
  if (subject < 1 && !verbSaysEnough && !isItsOwnVerb) return std::nullopt;
  fit.score = verb + subject + numberScore(fit, clause) + continuityScore(ability, clause, memory);
  fit.score -= static_cast<double>(fit.gaps.size()) * 0.75;
  for (const Word& word : fit.leftOver) {
    // A list can still be narrowed by such words once it has been read.
    const double ofPlainWord = ability.lists() ? 0.4 : 0.75;
    fit.score -= word.form == Word::Form::plain ? ofPlainWord : 3;
  }
  return fit;
}

}  // namespace

std::vector<Fit> rankTools(const Abilities& abilities, const Clause& clause, const Memory& memory) {
  std::vector<Fit> fits;
  for (const Ability* ability : abilities) {
    if (std::optional<Fit> fit = weigh(*ability, clause, memory)) fits.push_back(*std::move(fit));
  }
  std::ranges::stable_sort(fits, std::greater(), &Fit::score);
  return fits;
}

}  // namespace mcpstack::planner::app
