// This part of ArgumentReader works out which thing a clause means: one that is named by its id, described,
// picked from a list, or on screen.
#include <algorithm>

#include "native/planner/app/arguments/reader.h"
#include "native/planner/common/numbers.h"
#include "shared/core/text.h"

namespace mcpstack::planner::app {
namespace {

constexpr std::size_t longestDescribingText = 200;

// Returns "A-" for "A-17", and "acct_" for "acct_main".
std::string_view idPrefix(std::string_view id) {
  const std::size_t separator = id.find_first_of("-_");
  const bool isRandom = std::ranges::any_of(id.substr(0, separator), isDigit);
  return separator == std::string_view::npos || isRandom ? "" : id.substr(0, separator + 1);
}

Json typedId(const Parameter& parameter, JsonView id) {
  if (!parameter.isNumeric) return id.asText();
  if (const std::optional<std::int64_t> number = parseInteger(id.asText())) return *number;
  const Json longNumber = Json::literal(id.asText());
  return longNumber.isInteger() ? longNumber : Json(id);
}

}  // namespace

void ArgumentReader::giveIds(const Parameter& parameter, std::vector<Json> ids, double weight) {
  Json all = Json::array();
  for (Json& id : ids) {
    id = typedId(parameter, id);
    all.push(id);
  }
  give(parameter, parameter.isList ? all : ids.front(), weight);
  if (parameter.isList || ids.size() == 1) return;
  match_.repeated = &parameter;
  match_.repeats = std::move(ids);
}

ArgumentReader::Value ArgumentReader::idAt(std::size_t position, const Parameter& parameter,
                                           std::string_view example) const {
  const Word& word = at(position);
  const std::string prefix(idPrefix(example));
  if (word.form == Word::Form::number) {
    const bool continuesList = (at(position - 1).is("and") || at(position - 1).isMark(",&")) &&
                               at(position - 2).form == word.form && !isFree(position - 2);
    const bool isNamed =
        names(position - 1, parameter) || at(position - 1).is("id number") || word.typed.contains('#');
    const bool standsAlone =
        !isPreposition(at(position - 1).plain) && !at(position + 1).hasContent() &&
        !std::ranges::contains(info_.parameters, Parameter::Type::number, &Parameter::type);
    return isNamed || continuesList || standsAlone ? Value(prefix + word.text) : std::nullopt;
  }
  if (word.form != Word::Form::id || parameter.isNumeric) return std::nullopt;
  if (prefix.empty()) return Json(word.text);
  if (equalsIgnoringCase(idPrefix(word.text), prefix)) return Json(prefix + word.text.substr(prefix.size()));
  return names(position - 1, parameter) ? Value(word.text) : std::nullopt;
}

void ArgumentReader::readIds(const Parameter& parameter) {
  std::string_view example = parameter.example;
  if (example.empty()) example = memory_.onScreen(parameter).string();
  const std::vector<KnownItem>& listed = memory_.listed(parameter).things(parameter);
  if (example.empty() && !listed.empty()) example = listed.front().id.string();

  std::vector<Json> ids;
  for (std::size_t position = 0; position < taken_.size(); ++position) {
    const WordRange range{position, position + 1};
    const bool joinsList = ids.empty() || at(position - 1).is("and") || at(position - 1).isMark(",&");
    Value id = isFree(position) && joinsList ? idAt(position, parameter, example) : std::nullopt;
    if (!id || isInsideName(range, parameter) || tie(range, parameter) < 0) continue;
    take({position - (at(position - 1).is("number") ? 1 : 0), range.end});
    if (!std::ranges::contains(ids, *id)) ids.push_back(*std::move(id));
  }
  if (!ids.empty()) giveIds(parameter, std::move(ids), 1);
}

void ArgumentReader::readDescribedId(const Parameter& parameter) {
  if (!parameter.required) return;
  const Listing& listing = memory_.listed(parameter);
  const std::vector<KnownItem>& listed = listing.things(parameter);
  for (std::size_t position = 0; position < taken_.size(); ++position) {
    const std::optional<std::size_t> place = ordinalOf(at(position).plain, listed.size());
    const bool countsThem = !at(position + 1).hasContent() || names(position + 1, parameter);
    if (!place || !isFree(position) || !countsThem) continue;
    take({position, position + 1});
    return giveIds(parameter, {Json(listed[*place].id)}, 1);
  }

  const bool hasNothingElse = openText("") == nullptr &&
                              !clause_.has("this it that these current selected") &&
                              clause_.mood != Clause::Mood::statement;
  const bool isOnScreen = memory_.onScreen(parameter).exists();
  for (WordRange range = looseRange(0); range.begin < range.end; range = looseRange(range.end)) {
    const auto words = std::span(clause_.words).subspan(range.begin, range.end - range.begin);
    if (std::ranges::any_of(words,
                            [](const Word& word) { return isNegation(word.plain) || isHedge(word.plain); }))
      continue;
    const std::string description = shorten(typedText(words), longestDescribingText);
    const std::vector<KnownItem> matches =
        listed.empty() ? listed : listing.describedBy(stemsOf(description), parameter);
    // Unmatched words describe the thing when they stand beside its noun, or are all there is to go by.
    const bool isBesideNoun = names(range.end, parameter) || opensName(at(range.begin - 1));
    const bool isAllThereIs = hasNothingElse && !at(range.end).is("of") && (!isOnScreen || range.begin <= 2);
    if (matches.empty() && (words.front().form == Word::Form::id || (!isBesideNoun && !isAllThereIs)))
      continue;
    take({range.begin - (opensName(at(range.begin - 1)) ? 1 : 0), range.end});
    if (matches.size() == 1) return giveIds(parameter, {Json(matches.front().id)}, 1);
    if (isBesideNoun || !matches.empty()) match_.given += 0.5;
    match_.missingArguments.push_back({&parameter, matches, matches.empty() ? description : ""});
    return;
  }
}

void ArgumentReader::recallId(const Parameter& parameter) {
  // "A booking", "all bookings" and an id of another kind do not mean the one on screen.
  bool isAnother = clause_.has("all every everything another other next previous");
  const bool pointsAtScreen = clause_.has("this these current selected here");
  for (std::size_t position = 0; position < std::min(nameStart_, taken_.size()); ++position) {
    const bool isGeneral =
        at(position - 1).is("a an any some") || (isPlural(at(position).plain) && !pointsAtScreen);
    const bool isModifier = describesTool(position + 1);
    isAnother = isAnother || (names(position, parameter) && isGeneral && !isModifier);
    isAnother = isAnother || (at(position).form == Word::Form::id && isFree(position));
  }
  const JsonView shown = isAnother ? JsonView() : memory_.onScreen(parameter);
  const bool hasMovedOn = shown.exists() && memory_.lastFollowedScreen;
  const JsonView mentioned = isAnother || hasMovedOn ? JsonView() : memory_.lastMentioned(parameter);
  const bool differ = shown.exists() && mentioned.exists() && shown.asText() != mentioned.asText();
  if (differ && !pointsAtScreen && !clause_.has("it its that") && !shown.isArray()) {
    match_.missingArguments.push_back({&parameter, {{.id = shown}, {.id = mentioned}}});
    return;
  }
  match_.usesScreen = shown.exists() && (pointsAtScreen || !differ);
  const JsonView chosen = match_.usesScreen ? shown : mentioned;
  if (!chosen.exists()) {
    match_.missingArguments.push_back({&parameter, memory_.listed(parameter).things(parameter)});
    return;
  }
  std::vector<Json> ids(chosen.items().begin(), chosen.items().end());
  if (!chosen.isArray()) ids.emplace_back(chosen);
  for (std::size_t position = 0; position < taken_.size(); ++position) {
    if (at(position).is("selected")) take({position, position + 1});
  }
  giveIds(parameter, std::move(ids), pointsAtScreen || clause_.has("it its that") ? 0.5 : 0);
}

}  // namespace mcpstack::planner::app
