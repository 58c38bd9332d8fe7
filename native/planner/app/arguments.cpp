#include <algorithm>

#include "native/planner/app/calendar.h"
#include "native/planner/app/fit.h"
#include "native/planner/common/spelling.h"
#include "shared/core/text.h"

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

bool introduces(const Word& word, const Parameter& parameter) {
  return std::ranges::any_of(introductions, [&](const auto& entry) {
    return word.is(entry.first) && parameter.isNamedLike(entry.second);
  });
}

}  // namespace

ArgumentReader::ArgumentReader(const Ability& ability, const Clause& clause, const Memory& memory)
    : ability_(ability),
      clause_(clause),
      memory_(memory),
      taken_(clause.words.size()),
      nameStart_(clause.words.size()),
      fit_{.ability = &ability} {
  if (!std::ranges::contains(ability.parameters, Parameter::Type::text, &Parameter::type)) return;
  for (std::size_t position = clause.words.size(); position-- > 0;) {
    const bool renames = at(position).is("to as") && at(0).is("rename retitle");
    const bool setsText =
        at(position).is("to") && std::ranges::any_of(ability.parameters, [&](const Parameter& each) {
          const auto isItsName = [&](std::size_t before) { return names(before, each); };
          return each.type == Parameter::Type::text &&
                 std::ranges::any_of(std::views::iota(0UZ, position), isItsName);
        });
    if (opensName(at(position)) || renames || setsText) nameStart_ = position + 1;
  }
}

bool ArgumentReader::isOpen(const Parameter& parameter) const {
  return !parameter.in(fit_.arguments).exists() &&
         !std::ranges::contains(fit_.gaps, &parameter, &Gap::parameter);
}

bool ArgumentReader::isFree(std::size_t position) const {
  return position < taken_.size() && !taken_[position];
}

bool ArgumentReader::names(std::size_t position, const Parameter& parameter) const {
  const Word& word = at(position);
  return word.hasContent() && std::ranges::any_of(parameter.roots, [&](const std::string& root) {
           return word.root == root || areSynonyms(word.root, root);
         });
}

bool ArgumentReader::describesTool(const Word& word) const {
  if (word.form != Word::Form::plain) return false;
  const auto isLike = [&](const std::string& root) {
    return word.root == root || areSynonyms(word.root, root);
  };
  const auto isItsName = [&](const Parameter& each) { return std::ranges::any_of(each.roots, isLike); };
  const auto isSlip = [&](const std::string& noun) { return isTypoOf(word.plain, noun); };
  return isLike(rootOf(ability_.verb)) || std::ranges::any_of(ability_.nouns, isLike) ||
         std::ranges::any_of(ability_.parameters, isItsName) ||
         std::ranges::any_of(nameWords(ability_.object), isSlip);
}

int ArgumentReader::tie(Run run, const Parameter& parameter, int least) const {
  std::size_t before = run.begin - 1;
  while (at(before).is("the my a an")) {
    --before;
  }
  const std::size_t label = at(before).is("to is as of") || at(before).isMark(":=") ? before - 1 : before;
  const auto strength = [&](const Parameter& each) {
    if (names(run.end, each) || (names(label, each) && isFree(label))) return 2;
    const bool hasItsUnit =
        at(run.end).hasContent() && std::ranges::contains(each.descriptionRoots, at(run.end).root);
    return hasItsUnit || introduces(at(before), each) ? 1 : 0;
  };
  const int own = strength(parameter);
  if (own < least) return own;
  const bool hasRival = std::ranges::any_of(ability_.parameters, [&](const Parameter& other) {
    return other.type == parameter.type && isOpen(other) && strength(other) > own;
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
    const Json value = Json::literal(word.text);
    return word.form == Word::Form::number && value.isNumber() ? Value(value) : std::nullopt;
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
  for (std::size_t position = 0; position < taken_.size() && isOpen(parameter); ++position) {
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
                         std::ranges::contains(parameter.descriptionRoots, at(run.end).root);
    take({run.begin, run.end + (hasUnit ? 1 : 0)});
    give(parameter, *std::move(value));
  }
}

std::optional<ArgumentReader::Run> ArgumentReader::findChoice(const Parameter& parameter, JsonView choice,
                                                              bool loosely) const {
  const std::string wanted = rootOf(squash(plainText(choice)));
  for (std::size_t begin = 0; begin < taken_.size(); ++begin) {
    // "Open" leads both "open A-17" and "open orders".
    const bool isPlainVerb = begin == 0 && verbOf(at(0).plain).means == Action::open;
    if (isPlainVerb && (ability_.changes || !std::ranges::any_of(clause_.words, isPlural, &Word::plain)))
      continue;
    std::string spelled;
    for (Run run{begin, begin + 1}; run.end <= begin + 3 && isFree(run.end - 1); ++run.end) {
      if (at(run.end - 1).form == Word::Form::mark) break;
      spelled += squash(at(run.end - 1).text);
      const std::string root = rootOf(spelled);
      const bool matches = loosely ? areSynonyms(root, wanted) || isTypoOf(root, wanted) : root == wanted;
      if (matches && !isInsideName(run, parameter) && tie(run, parameter) >= 0) return run;
    }
  }
  return std::nullopt;
}

void ArgumentReader::readChoice(const Parameter& parameter) {
  std::vector<Known> found;
  for (const bool loosely : {false, true}) {
    for (const Json& choice : parameter.choices) {
      const std::optional<Run> run = findChoice(parameter, choice, loosely);
      if (!run) continue;
      // "Clear the filters" stands for the "all" of every parameter.
      const bool servesOthers = run->begin == 0 && at(0).is("clear reset");
      if (!servesOthers) take({run->begin, run->end + (names(run->end, parameter) ? 1 : 0)});
      const bool isOldValue = ability_.action == Action::update && at(run->begin - 1).is("from");
      if (!isOldValue) found.push_back({.id = choice});
    }
    if (!found.empty()) break;
  }
  // "all open orders"
  if (found.size() > 1)
    std::erase_if(found, [](const Known& each) { return among(each.id.string(), "all any"); });
  if (found.empty()) return;
  if (found.size() > 1 && !parameter.isList) {
    fit_.given += 1;
    fit_.gaps.push_back({.parameter = &parameter, .options = std::move(found)});
    return;
  }
  Json all = Json::array();
  for (const Known& each : found) {
    all.push(each.id);
  }
  give(parameter, parameter.isList ? all : found.front().id);
}

void ArgumentReader::readFlag(const Parameter& parameter) {
  std::optional<bool> value;
  for (std::size_t position = 0; position < std::min(nameStart_, taken_.size()); ++position) {
    const Word& word = at(position);
    const bool isOpposite =
        word.root.starts_with("un") && std::ranges::contains(parameter.roots, word.root.substr(2));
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

void ArgumentReader::recall(const Parameter& parameter) {
  if (parameter.type == Parameter::Type::id) return recallId(parameter);
  const bool savesDraft = parameter.type == Parameter::Type::text && ability_.action != Action::draft &&
                          at(0).is("save send submit post publish add") && clause_.has("it that this the my");
  if (savesDraft && !clause_.has("a an") && !memory_.draft().empty())
    return give(parameter, memory_.draft(), 0.5);
  // The screen shows the value that a change would replace.
  const JsonView shown = memory_.onScreen(parameter);
  const bool isContext = ability_.action == Action::read || ability_.action == Action::own;
  if (shown.exists() && isContext) return give(parameter, shown, 0);
  Gap& gap = fit_.gaps.emplace_back(&parameter);
  for (const Json& choice : parameter.choices) {
    gap.options.push_back({.id = choice});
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
  forEach(email, other, [&](const Parameter& each) {
    if (each.required) recall(each);
  });

  for (std::size_t position = 0; position < taken_.size(); ++position) {
    const Word& word = at(position);
    const bool isVerb = position == 0 && clause_.mood == Clause::Mood::command;
    const bool isSubjectOnScreen =
        word.form == Word::Form::id && ability_.tool->inBrowser && memory_.isOnScreen(word.text);
    const bool isExplained =
        !word.hasContent() || isVerb || describesTool(word) || isSubjectOnScreen || word.is("draft");
    // These turn what began as a command into something else.
    const bool wavers = clause_.mood == Clause::Mood::command && ability_.changes &&
                        word.is("when would should how why what does did was can could will");
    if (isFree(position) && (!isExplained || wavers)) fit_.leftOver.push_back(word);
  }
  return std::move(fit_);
}

}  // namespace mcpstack::planner::app
