#include "native/planner/app/arguments/reader.h"

#include <algorithm>

#include "native/planner/app/arguments/calendar.h"

namespace mcpstack::planner::app {
namespace {

// Each row has prepositions, and the names of the parameters that they tend to introduce.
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

bool meansAny(const Word& word, const std::vector<std::string>& stems) {
  return std::ranges::any_of(stems, [&](const std::string& wordStem) { return word.means(wordStem); });
}

}  // namespace

ArgumentReader::ArgumentReader(const ToolInfo& info, const Clause& clause, const Memory& memory)
    : info_(info), clause_(clause), memory_(memory), taken_(clause.words.size()), match_{.info = &info} {
  nameStart_ = findNameStart();
  const std::vector<std::string> objectWords = nameWords(info.object);
  for (const Word& word : clause.words) {
    const auto isItsName = [&](const Parameter& each) { return meansAny(word, each.stems); };
    const auto isTypo = [&](const std::string& noun) { return isTypoOf(word.plain, noun); };
    describesTool_.push_back(word.means(info.verbStem) || meansAny(word, info.nouns) ||
                             std::ranges::any_of(info.parameters, isItsName) ||
                             std::ranges::any_of(objectWords, isTypo));
  }
}

std::size_t ArgumentReader::findNameStart() const {
  if (!std::ranges::contains(info_.parameters, Parameter::Type::text, &Parameter::type)) return taken_.size();
  bool hasNamedText = false;
  for (std::size_t position = 0; position < taken_.size(); ++position) {
    const bool renames = at(position).is("to as") && at(0).is("rename retitle");
    if (opensName(at(position)) || renames || (hasNamedText && at(position).is("to"))) return position + 1;
    hasNamedText = hasNamedText || std::ranges::any_of(info_.parameters, [&](const Parameter& each) {
                     return each.type == Parameter::Type::text && names(position, each);
                   });
  }
  return taken_.size();
}

bool ArgumentReader::isOpen(const Parameter& parameter) const {
  return !parameter.in(match_.arguments).exists() &&
         !std::ranges::contains(match_.missingArguments, &parameter, &MissingArgument::parameter);
}

bool ArgumentReader::isFree(std::size_t position) const {
  return position < taken_.size() && !taken_[position];
}

bool ArgumentReader::names(std::size_t position, const Parameter& parameter) const {
  return at(position).hasContent() && meansAny(at(position), parameter.stems);
}

int ArgumentReader::tie(WordRange range, const Parameter& parameter, int least) const {
  std::size_t before = range.begin - 1;
  while (at(before).is("the my a an")) {
    --before;
  }
  const std::size_t label = at(before).is("to is as of") || at(before).isMark(":=") ? before - 1 : before;
  const std::string_view introduced = namesIntroducedBy(at(before));
  const auto strength = [&](const Parameter& each) {
    if (names(range.end, each) || (names(label, each) && isFree(label))) return 2;
    const bool hasItsUnit =
        at(range.end).hasContent() && each.descriptionStems.contains(at(range.end).wordStem);
    return hasItsUnit || each.isNamedLike(introduced) ? 1 : 0;
  };
  const int own = strength(parameter);
  if (own < least || own == 2) return own;
  const bool hasRival = std::ranges::any_of(info_.parameters, [&](const Parameter& other) {
    return other.type == parameter.type && strength(other) > own && isOpen(other);
  });
  return hasRival ? -1 : own;
}

// Whether the range is part of a name or topic. In "a task about low disk space", "low" is not a priority.
bool ArgumentReader::isInsideName(WordRange range, const Parameter& parameter) const {
  if (range.begin < nameStart_ || tie(range, parameter, 2) == 2) return false;
  const bool isMoment = parameter.type >= Parameter::Type::date && parameter.type <= Parameter::Type::time;
  const bool isSetOff = isPreposition(at(range.begin - 1).plain) || at(range.begin - 1).isMark(",");
  return range.begin == nameStart_ || !(isSetOff || isMoment);
}

void ArgumentReader::take(WordRange range) {
  for (std::size_t position = range.begin; position < std::min(range.end, taken_.size()); ++position) {
    taken_[position] = true;
  }
}

void ArgumentReader::give(const Parameter& parameter, Json value, double weight) {
  parameter.put(match_.arguments, std::move(value));
  match_.given += weight;
}

ArgumentReader::Value ArgumentReader::spelledAt(WordRange& range, const Parameter& parameter) const {
  using enum Parameter::Type;
  const Word& word = at(range.begin);
  const auto rest = std::span(clause_.words).subspan(range.begin);
  if (parameter.type == email || parameter.type == url) {
    const bool fits = word.form == (parameter.type == email ? Word::Form::email : Word::Form::url);
    return fits ? Value(word.text) : std::nullopt;
  }
  if (parameter.type == number) {
    if (word.is("one") && tie(range, parameter, 1) > 0) return Json(1);
    const Json value = word.form == Word::Form::number ? Json::literal(word.text) : Json();
    return value.isNumber() ? Value(value) : std::nullopt;
  }
  const std::optional<ParsedValue> spelled =
      parameter.type == time ? readTime(rest) : readDate(rest, memory_.now);
  if (!spelled) return std::nullopt;
  range.end = range.begin + spelled->length;
  if (parameter.type != dateTime || spelled->value.contains('T')) return Json(spelled->value);

  // A date-time needs a time of day too, which may come before or after the date.
  const std::size_t skipped = spelled->length + (wordAt(rest, spelled->length).is("at") ? 1 : 0);
  std::optional<ParsedValue> clock = readTime(rest.subspan(skipped));
  if (clock) range.end = range.begin + skipped + clock->length;
  for (std::size_t back = 1; !clock && back <= std::min(range.begin, 3UZ); ++back) {
    clock = readTime(std::span(clause_.words).subspan(range.begin - back));
    if (clock) range.begin -= back;
  }
  return clock ? Value(spelled->value + "T" + clock->value + ":00Z") : std::nullopt;
}

void ArgumentReader::readSpelled(const Parameter& parameter, int minTie) {
  for (std::size_t position = 0; position < taken_.size(); ++position) {
    WordRange range{position, position + 1};
    Value value = isFree(position) ? spelledAt(range, parameter) : std::nullopt;
    if (!value || isInsideName(range, parameter)) continue;
    // A stray number is more likely part of a name than an optional setting.
    const bool needsTie = parameter.type == Parameter::Type::number && !parameter.required &&
                          !parameter.isNamedLike("limit amount") && !at(position - 1).is("to");
    const int least = needsTie ? 1 : minTie;
    if (tie(range, parameter, least) < least) continue;
    if (at(range.begin - 1).is("top first last latest under below over above since")) --range.begin;
    const bool hasUnit = names(range.end, parameter) || at(range.end).is("people percent times") ||
                         parameter.descriptionStems.contains(at(range.end).wordStem);
    take({range.begin, range.end + (hasUnit ? 1 : 0)});
    return give(parameter, *std::move(value));
  }
}

void ArgumentReader::recall(const Parameter& parameter) {
  if (parameter.type == Parameter::Type::id) return recallId(parameter);
  // A change does not take its value from the screen, which shows the value that would be replaced.
  const JsonView shown = memory_.onScreen(parameter);
  const bool isContext = info_.action == Action::read || info_.action == Action::own;
  if (shown.exists() && isContext) return give(parameter, shown, 0);
  MissingArgument& missing = match_.missingArguments.emplace_back(&parameter);
  for (const Choice& choice : parameter.choices) {
    missing.options.push_back({.id = choice.value});
  }
}

ToolMatch ArgumentReader::read() {
  using enum Parameter::Type;
  const auto forEach = [&](Parameter::Type first, Parameter::Type last, const auto& read) {
    for (const Parameter& parameter : info_.parameters) {
      if (parameter.type >= first && parameter.type <= last && isOpen(parameter)) read(parameter);
    }
  };
  for (const int minTie : {1, 0}) {
    forEach(email, time, [&](const Parameter& each) { readSpelled(each, minTie); });
  }
  forEach(id, id, [&](const Parameter& each) { readIds(each); });
  forEach(choice, choice, [&](const Parameter& each) { readChoice(each); });
  forEach(flag, flag, [&](const Parameter& each) { readFlag(each); });
  for (const int minTie : {1, 0}) {
    forEach(number, number, [&](const Parameter& each) { readSpelled(each, minTie); });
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
        word.form == Word::Form::id && info_.tool->inBrowser && memory_.isOnScreen(word.text);
    const bool isExplained =
        !word.hasContent() || isVerb || describesTool(position) || isSubjectOnScreen || word.is("draft");
    // A question word turns what began as a command into something else, so it counts as unexplained.
    const bool isQuestionWord = clause_.mood == Clause::Mood::command && info_.changes &&
                                word.is("when would should how why what does did was can could will");
    if (isFree(position) && (!isExplained || isQuestionWord)) match_.leftOver.push_back(word);
  }
  return std::move(match_);
}

}  // namespace mcpstack::planner::app
