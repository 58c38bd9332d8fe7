#include "native/planner/language/request.h"

#include <algorithm>
#include <ranges>

#include "native/planner/language/spelling.h"
#include "native/planner/language/values.h"

namespace mcpstack::planner {
namespace {

using Words = std::span<const Token>;

struct MainVerb {
  std::size_t at = 0;
  Senses senses;
};

// Whether only courtesies come between this token and the start of its clause.
bool opensClause(Words words, std::size_t at) {
  while (tokenAt(words, at - 1).is(Sense::courtesy | Sense::joiner)) {
    --at;
  }
  return tokenAt(words, at - 1).shape == Shape::mark;
}

// "On" is a state in "turn it on" and "which are on", but not in "errors on Orders".
bool saysOn(Words words, std::size_t at) {
  if (words[at].word != "on" || !words[at].is(Sense::preposition)) return false;
  const Token& next = tokenAt(words, at + 1);
  return tokenAt(words, at - 1).is(Sense::toggle) || next.shape == Shape::mark ||
         next.is(Sense::preposition | Sense::courtesy | Sense::again | Sense::also | Sense::joiner);
}

// The verb that "turn … on" and "I want … disabled" amount to.
Senses switchVerb(Words words, std::size_t from, bool mustEndClause) {
  for (std::size_t at = from; at < words.size(); ++at) {
    const Token& next = tokenAt(words, at + 1);
    if (mustEndClause && next.shape != Shape::mark && !next.is(grammarWords)) continue;
    if (words[at].is(Sense::off)) return Sense::disable;
    if (words[at].is(Sense::on) || saysOn(words, at)) return Sense::enable;
  }
  return {};
}

// "createOrder off"
Senses terseSwitch(Words words, std::size_t at) {
  const bool followsTool = isIdentifier(tokenAt(words, at - 1).text) && opensClause(words, at - 1);
  const bool endsClause = tokenAt(words, skipSenses(words, Sense::courtesy, at + 1)).shape == Shape::mark;
  return followsTool && endsClause && words[at].isOneOf({"on", "off"}) ? switchVerb(words, at, true)
                                                                       : Senses();
}

bool isUsedAsVerb(Words words, std::size_t at) {
  const Token& token = words[at];
  if (token.source != Source::request || !token.is(verbs)) return false;
  if (!token.is(writeVerbs)) {
    // "Go rename it" and "show me how to rename it" are about renaming.
    const std::size_t next = skipSenses(words, Sense::filler, at + 1);
    const bool asksHow = tokenAt(words, next).is(Sense::how | Sense::hypothetical) &&
                         hasSense(words.subspan(next), writeVerbs);
    const bool hurries =
        token.word == "go" && tokenAt(words, next).is(writeVerbs) && !hasSense(words, Sense::page);
    return !asksHow && !hurries && !token.is(Sense::inflected);
  }
  // "Disconnect me" is not about a resource, though "make me a Gateway" is.
  if (tokenAt(words, at + 1).isOneOf({"me", "us"}) &&
      token.is(Sense::attach | Sense::detach | Sense::enable)) {
    return false;
  }
  // These ask for something only at the start, and not in "clients need a token".
  if (token.isOneOf({"use", "need", "want", "a", "an"}) && !opensClause(words, at)) return false;
  // "The last deploy" and "that change" are things.
  return !tokenAt(words, at - 1)
              .is(Sense::definite | Sense::indefinite | Sense::latest | Sense::here | Sense::error) ||
         tokenAt(words, at - 1).is(Sense::courtesy);
}

Senses verbSenses(Words words, std::size_t at) {
  const Token& verb = words[at];
  const bool particleVerb = verb.is(Sense::toggle);
  if (particleVerb || verb.word == "set" || verb.word == "make" || verb.word == "put") {
    if (const Senses state = switchVerb(words, at + 1, !particleVerb); !state.empty()) return state;
  }
  // "Give me" asks to see, and "give the agent" to change.
  if (verb.is(Sense::show) && verb.is(Sense::add)) {
    const std::string& next = tokenAt(words, at + 1).word;
    return next == "me" || next == "us" ? Sense::show : Sense::add;
  }
  return verb.senses.within(verbs);
}

MainVerb findMainVerb(Words words) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (isUsedAsVerb(words, at)) return {at, verbSenses(words, at)};
    if (words[at].is(Sense::fresh) && opensClause(words, at) && findCreatedKind(words, at) < words.size()) {
      return {at, Sense::create};
    }
  }
  // Some changes are asked for without a verb.
  for (std::size_t at = 0; at < words.size(); ++at) {
    const Token& token = words[at];
    if (token.source != Source::request) continue;
    if (token.word == "take" && hasSense(words.subspan(at), Sense::off | Sense::from)) {
      return {at, Sense::remove};
    }
    if (const Senses state = terseSwitch(words, at); !state.empty()) return {at, state};
    if (token.is(Sense::christen)) return {at, Sense::rename};
    const bool assigns = tokenAt(words, at + 1).isMark(":=") || tokenAt(words, at + 1).is(Sense::becomes);
    const bool givesAmount =
        token.is(Sense::timeout | Sense::budget) && tokenAt(words, at + 1).shape == Shape::number && at == 0;
    if ((token.is(properties) && assigns) || givesAmount) return {at, Sense::update};
    // A URL by itself only suggests what might be done with it.
    if (token.shape == Shape::url) {
      return {at, hasSense(words, Sense::past | Sense::baseUrl | Sense::changes | Sense::move)
                      ? Sense::update
                      : Sense::import};
    }
    if (token.is(Sense::wish) &&
        !hasSense(words.subspan(at), Sense::relative | Sense::which | Sense::table)) {
      if (const Senses state = switchVerb(words, at + 1, true); !state.empty()) return {at, state};
    }
  }
  return {words.size(), {}};
}

// What may come before the verb of a command, as in "on the Orders server, please disable …".
bool mayLeadCommand(const Token& token) {
  constexpr Senses harmless = Sense::courtesy | Sense::joiner | Sense::preposition | Sense::definite |
                              Sense::here | Sense::fresh | kindWords | toolWords;
  if (token.source != Source::request || token.taken || token.shape != Shape::word) return true;
  return token.is(harmless) || token.word == "go" || isIdentifier(token.text);
}

// "Detach is broken" has a verb in front, but says something about it.
bool commentsOnVerb(Words words, std::size_t verbAt) {
  if (words[verbAt].is(Sense::wish)) return false;
  for (const Token& token : words.subspan(verbAt + 1)) {
    if (token.is(Sense::copula)) return token.source == Source::request;
    if (token.is(Sense::relative | Sense::speaker | Sense::joiner | Sense::question)) break;
  }
  return false;
}

Mood moodOf(Words words, std::size_t verbAt) {
  bool negated = false;
  bool asks = false;
  for (const Token& token : words.first(verbAt)) {
    if (token.source != Source::request) continue;
    // A negation counts even if it looks like part of a name.
    negated = negated || token.senses.has(Sense::negation);
    asks = asks || (token.is(Sense::question) && !negated);
  }
  if (asks) return Mood::question;
  if (negated || hasSense(words, Sense::nothing)) return Mood::negated;
  if (hasSense(words, Sense::hypothetical) || tokenAt(words, verbAt).is(Sense::inflected)) {
    return Mood::hypothetical;
  }

  const auto isQuestionMark = [](const Token& token) {
    return token.isMark("?") && token.source == Source::request;
  };
  if (std::ranges::any_of(words, isQuestionMark)) {
    // "Can you detach Gateways?" asks what the operator can do.
    const bool inGeneral = tokenAt(words, verbAt + 1).is(Sense::servers | Sense::gateways | Sense::agents);
    if (!hasSense(words, Sense::polite) || inGeneral) return Mood::question;
  }
  if (verbAt == words.size() || words[verbAt].shape == Shape::url || commentsOnVerb(words, verbAt)) {
    return Mood::statement;
  }
  // "To rename it, …" gives a purpose.
  const Token& beforeVerb = tokenAt(words, verbAt - 1);
  if (beforeVerb.word == "to" && !beforeVerb.is(Sense::courtesy)) return Mood::hypothetical;
  return std::ranges::all_of(words.first(verbAt), mayLeadCommand) ? Mood::command : Mood::statement;
}

// The shortest range that covers the period at `at`.
TimeRange rangeAt(Words words, std::size_t at) {
  constexpr double day = 24;
  // By how the word starts. Any other, such as "overnight", is a day.
  constexpr std::pair<std::string_view, double> hoursIn[] = {
      {"mor", day},   {"mo", 30 * day}, {"m", 1.0 / 60},  {"h", 1},
      {"w", 7 * day}, {"yes", 2 * day}, {"y", 365 * day}, {"q", 90 * day}};
  const auto* unit =
      std::ranges::find_if(hoursIn, [&](const auto& row) { return words[at].word.starts_with(row.first); });
  const Token& before = tokenAt(words, at - 1);
  double hours = unit == std::end(hoursIn) ? day : unit->second;
  if (before.shape == Shape::number) hours *= before.number();
  if (before.word == "since" && words[at].word == "yesterday") hours = day;

  if (hours <= 1) return TimeRange::hour;
  if (hours <= day) return TimeRange::day;
  return hours <= 7 * day ? TimeRange::week : TimeRange::month;
}

// "503s" and "5xx" are errors, where "the last 500" is a count.
bool isErrorStatus(Words words, std::size_t at) {
  const bool inRange = words[at].number() >= 400 && words[at].number() < 600;
  const bool counts = tokenAt(words, at - 1).is(Sense::latest | Sense::most | Sense::show) &&
                      tokenAt(words, at + 1).word != "s";
  return inRange && !counts && !tokenAt(words, at + 1).is(Sense::requests | Sense::logs) &&
         !hasSense(words, properties);
}

Senses sensesAt(Words words, std::size_t at, bool writes) {
  const Token& token = words[at];
  if (token.taken) return {};
  if (token.shape == Shape::url || token.shape == Shape::document) return Sense::givesUrl;
  if (token.shape == Shape::value) return token.senses | Sense::givesValue;
  if (token.shape == Shape::number) return isErrorStatus(words, at) ? Sense::error : Senses();
  if (token.source == Source::answer) {
    return token.senses.within(Sense::all | Sense::safe | Sense::unsafe | Sense::here);
  }
  // The reason given for a change is no part of it.
  if (token.source == Source::background && writes) return {};
  if (saysOn(words, at)) return Sense::on;
  if (token.is(Sense::generated | Sense::connected) && tokenAt(words, at - 1).is(Sense::except)) return {};
  if ((token.is(Sense::refresh | Sense::redeploy) || token.word == "build") && !isUsedAsVerb(words, at)) {
    return Sense::deployment;
  }
  if (token.word == "change" && !writes) return Sense::changes;

  // "Is it ok?" and "is it up?" ask about health.
  const bool isPredicate = at > 0 && tokenAt(words, at + 1).shape == Shape::mark && !writes;
  const bool meansWell = token.isOneOf({"ok", "okay", "up", "fine", "good", "alright", "well", "running"});
  if (isPredicate && !opensClause(words, at) && meansWell) return Sense::health;
  return token.senses.without(writeVerbs.without(Sense::scale) | Sense::go);
}

}  // namespace

void Request::interpret() {
  const MainVerb verb = findMainVerb(tokens);
  verbAt = verb.at;
  mood = imposedMood.value_or(moodOf(tokens, verbAt));
  senses = inherited | verb.senses;
  const bool writes = senses.has(writeVerbs) && mood == Mood::command;

  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    senses |= sensesAt(tokens, at, writes);
    if (token.is(Sense::period) && !tokenAt(tokens, at + 1).is(Sense::period)) range = rangeAt(tokens, at);
    const bool isCount = token.shape == Shape::number && !token.taken && !isErrorStatus(tokens, at) &&
                         !tokenAt(tokens, at + 1).is(Sense::period) && tokenAt(tokens, at + 1).word != "xx";
    if (isCount) count = static_cast<std::int64_t>(std::clamp(token.number(), 1.0, 1e9));
  }
  if (mood == Mood::question || mood == Mood::hypothetical) senses |= Sense::asking;

  const Token& created = tokenAt(tokens, findCreatedKind(tokens, verbAt));
  if (created.is(Sense::server)) senses |= Sense::makesServer;
  if (created.is(Sense::agent)) senses |= Sense::makesAgent;
  if (created.is(Sense::gateway)) senses |= Sense::makesGateway;
}

bool Request::says(std::initializer_list<std::string_view> words) const {
  return std::ranges::any_of(tokens, [&](const Token& token) { return token.isOneOf(words); });
}

const Token* Request::first(Shape shape) const {
  const auto found =
      std::ranges::find_if(tokens, [&](const Token& token) { return token.shape == shape && !token.taken; });
  return found == tokens.end() ? nullptr : &*found;
}

std::optional<std::string> Request::value(Sense field) const {
  for (const Token& token : tokens | std::views::reverse) {
    if (token.shape == Shape::value && token.is(field)) return token.text;
  }
  return std::nullopt;
}

}  // namespace mcpstack::planner
