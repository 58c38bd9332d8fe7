#include "native/planner/app/arguments/reader.h"

#include <algorithm>

#include "native/planner/app/arguments/calendar.h"

namespace mcpstack::planner::app {
namespace {

// A preposition, and the names of the parameters that it tends to introduce.
constexpr std::pair<std::string_view, std::string_view> introductions[] = {
    {"from since", "from origin source start since sender departure min"},
    {"to until till into", "to destination target end until recipient assignee arrival max"},
    {"in at near", "city location place country region room"},
    {"by", "author owner artist due"},
    {"with", "attendee attendees guest participants"},
    {"for", "guests people size seats party nights"},
    {"top first last latest", "limit count max size"},
    {"under below", "max maximum"},
    {"over above", "min minimum"},
};

std::string_view namesIntroducedBy(const Word& word) {
  for (const auto& [words, names] : introductions) {
    if (word.is(words)) return names;
  }
  return "";
}

bool meansAny(const Word& word, const std::vector<std::string>& roots) {
  return std::ranges::any_of(roots, [&](const std::string& root) { return word.means(root); });
}

}  // namespace

ArgumentReader::ArgumentReader(const Ability& ability, const Clause& clause, const Memory& memory)
    : ability_(ability),
      clause_(clause),
      memory_(memory),
      taken_(clause.words.size()),
      fit_{.ability = &ability} {
  nameStart_ = findNameStart();
  const std::vector<std::string> objectWords = nameWords(ability.object);
  for (const Word& word : clause.words) {
    const auto isItsName = [&](const Parameter& each) { return meansAny(word, each.roots); };
    const auto isSlip = [&](const std::string& noun) { return isTypoOf(word.plain, noun); };
    describesTool_.push_back(word.means(ability.verbRoot) || meansAny(word, ability.nouns) ||
                             std::ranges::any_of(ability.parameters, isItsName) ||
                             std::ranges::any_of(objectWords, isSlip));
  }
}

std::size_t ArgumentReader::findNameStart() const {
  if (!std::ranges::contains(ability_.parameters, Parameter::Type::text, &Parameter::type))
    return taken_.size();
  bool hasNamedText = false;
  for (std::size_t position = 0; position < taken_.size(); ++position) {
    const bool renames = at(position).is("to as") && at(0).is("rename retitle");
    if (opensName(at(position)) || renames || (hasNamedText && at(position).is("to"))) return position + 1;
    hasNamedText = hasNamedText || std::ranges::any_of(ability_.parameters, [&](const Parameter& each) {
                     return each.type == Parameter::Type::text && names(position, each);
                   });
  }
  return taken_.size();
}

bool ArgumentReader::isOpen(const Parameter& parameter) const {
  return !parameter.in(fit_.arguments).exists() &&
         !std::ranges::contains(fit_.gaps, &parameter, &Gap::parameter);
}

bool ArgumentReader::isFree(std::size_t position) const {
  return position < taken_.size() && !taken_[position];
}

bool ArgumentReader::names(std::size_t position, const Parameter& parameter) const {
  return at(position).hasContent() && meansAny(at(position), parameter.roots);
}

int ArgumentReader::tie(Run run, const Parameter& parameter, int least) const {
  std::size_t before = run.begin - 1;
  while (at(before).is("the my a an")) {
    --before;
  }
  const std::size_t label = at(before).is("to is as of") || at(before).isMark(":=") ? before - 1 : before;
  const std::string_view introduced = namesIntroducedBy(at(before));
  const auto strength = [&](const Parameter& each) {
    if (names(run.end, each) || (names(label, each) && isFree(label))) return 2;
    const bool hasItsUnit = at(run.end).hasContent() && each.descriptionRoots.contains(at(run.end).root);
    return hasItsUnit || each.isNamedLike(introduced) ? 1 : 0;
  };
  const int own = strength(parameter);
  if (own < least || own == 2) return own;
  const bool hasRival = std::ranges::any_of(ability_.parameters, [&](const Parameter& other) {
    return other.type == parameter.type && strength(other) > own && isOpen(other);
  });
  return hasRival ? -1 : own;
}

// In "a task about low disk space", "low" is not a priority.
bool ArgumentReader::isInsideName(Run run, const Parameter& parameter) const {
  if (run.begin < nameStart_ || tie(run, parameter, 2) == 2) return false;
  const bool isMoment = parameter.type >= Parameter::Type::date && parameter.type <= Parameter::Type::time;
  const bool isSetOff = isPreposition(at(run.begin - 1).plain) || at(run.begin - 1).isMark(",");
  return run.begin == nameStart_ || !(isSetOff || isMoment);
}

void ArgumentReader::take(Run run) {
  for (std::size_t position = run.begin; position < std::min(run.end, taken_.size()); ++position) {
    taken_[position] = true;
  }
}

void ArgumentReader::give(const Parameter& parameter, Json value, double weight) {
  parameter.put(fit_.arguments, std::move(value));
  fit_.given += weight;
}

ArgumentReader::Value ArgumentReader::spelledAt(Run& run, const Parameter& parameter) const {
  using enum Parameter::Type;
  const Word& word = at(run.begin);
  const auto rest = std::span(clause_.words).subspan(run.begin);
  if (parameter.type == email || parameter.type == url) {
    const bool fits = word.form == (parameter.type == email ? Word::Form::email : Word::Form::url);
    return fits ? Value(word.text) : std::nullopt;
  }
  if (parameter.type == number) {
    if (word.is("one") && tie(run, parameter, 1) > 0) return Json(1);
    const Json value = word.form == Word::Form::number ? Json::literal(word.text) : Json();
    return value.isNumber() ? Value(value) : std::nullopt;
  }
  const std::optional<Spelled> spelled =
      parameter.type == time ? readTime(rest) : readDate(rest, memory_.now);
  if (!spelled) return std::nullopt;
  run.end = run.begin + spelled->length;
  if (parameter.type != dateTime || spelled->value.contains('T')) return Json(spelled->value);

  // A day alone is not a moment.
  const std::size_t skipped = spelled->length + (wordAt(rest, spelled->length).is("at") ? 1 : 0);
  std::optional<Spelled> clock = readTime(rest.subspan(skipped));
  if (clock) run.end = run.begin + skipped + clock->length;
  for (std::size_t back = 1; !clock && back <= std::min(run.begin, 3UZ); ++back) {
    clock = readTime(std::span(clause_.words).subspan(run.begin - back));
    if (clock) run.begin -= back;
  }
  return clock ? Value(spelled->value + "T" + clock->value + ":00Z") : std::nullopt;
}

void ArgumentReader::readSpelled(const Parameter& parameter, int leastTie) {
  for (std::size_t position = 0; position < taken_.size(); ++position) {
    Run run{position, position + 1};
    Value value = isFree(position) ? spelledAt(run, parameter) : std::nullopt;
    if (!value || isInsideName(run, parameter)) continue;
    // A stray number is more likely part of a name than an optional setting.
    const bool needsTie = parameter.type == Parameter::Type::number && !parameter.required &&
                          !parameter.isNamedLike("limit amount") && !at(position - 1).is("to");
    const int least = needsTie ? 1 : leastTie;
    if (tie(run, parameter, least) < least) continue;
    if (at(run.begin - 1).is("top first last latest under below over above since")) --run.begin;
    const bool hasUnit = names(run.end, parameter) || at(run.end).is("people percent times") ||
                         parameter.descriptionRoots.contains(at(run.end).root);
    take({run.begin, run.end + (hasUnit ? 1 : 0)});
    return give(parameter, *std::move(value));
  }
}

void ArgumentReader::recall(const Parameter& parameter) {
  if (parameter.type == Parameter::Type::id) return recallId(parameter);
  // The screen shows the value that a change would replace.
  const JsonView shown = memory_.onScreen(parameter);
  const bool isContext = ability_.action == Action::read || ability_.action == Action::own;
  if (shown.exists() && isContext) return give(parameter, shown, 0);
  Gap& gap = fit_.gaps.emplace_back(&parameter);
  for (const Choice& choice : parameter.choices) {
    gap.options.push_back({.id = choice.value});
  }
}

Fit ArgumentReader::read() {
  using enum Parameter::Type;
  const auto forEach = [&](Parameter::Type first, Parameter::Type last, const auto& read) {
    for (const Parameter& parameter : ability_.parameters) {
      if (parameter.type >= first && parameter.type <= last && isOpen(parameter)) read(parameter);
    }
  };
  for (const int leastTie : {1, 0}) {
    forEach(email, time, [&](const Parameter& each) { readSpelled(each, leastTie); });
  }
  forEach(id, id, [&](const Parameter& each) { readIds(each); });
  forEach(choice, choice, [&](const Parameter& each) { readChoice(each); });
  forEach(flag, flag, [&](const Parameter& each) { readFlag(each); });
  for (const int leastTie : {1, 0}) {
    forEach(number, number, [&](const Parameter& each) { readSpelled(each, leastTie); });
  }
  readMarkedTexts();
  forEach(id, id, [&](const Parameter& each) { readDescribedId(each); });
  readLooseTexts();
  recallDraft();
  forEach(email, other, [&](const Parameter& each) {
    if (each.required) recall(each);
  });

  for (std::size_t position = 0; position < taken_.size(); ++position) {
    const Word& word = at(position);
    const bool isVerb = position == 0 && clause_.mood == Clause::Mood::command;
    const bool isSubjectOnScreen =
        word.form == Word::Form::id && ability_.tool->inBrowser && memory_.isOnScreen(word.text);
    const bool isExplained =
        !word.hasContent() || isVerb || describesTool(position) || isSubjectOnScreen || word.is("draft");
    // These turn what began as a command into something else.
    const bool wavers = clause_.mood == Clause::Mood::command && ability_.changes &&
                        word.is("when would should how why what does did was can could will");
    if (isFree(position) && (!isExplained || wavers)) fit_.leftOver.push_back(word);
  }
  return std::move(fit_);
}

}  // namespace mcpstack::planner::app
