#include "native/planner/operator/language/request.h"

#include <algorithm>
#include <ranges>

#include "native/planner/common/spelling.h"
#include "native/planner/operator/language/values.h"
#include "native/planner/operator/language/verbs.h"

namespace mcpstack::planner {
namespace {

// Whether the token may come before the verb of a command, as in "on the Orders server, please disable …".
bool mayLeadCommand(const Token& token) {
  constexpr Senses harmless = Sense::courtesy | Sense::joiner | Sense::preposition | Sense::definite |
                              Sense::here | Sense::fresh | Sense::safe | Sense::unsafe | Sense::all |
                              Sense::connection | kindWords | toolWords;
  if (token.source != Source::request || token.taken || token.shape != Shape::word) return true;
  return token.is(harmless) || token.word == "go" || isIdentifier(token.text);
}

// "Detach is broken" has a verb in front, but says something about it.
bool commentsOnVerb(Words words, std::size_t verbAt) {
  if (words[verbAt].is(Sense::wish | Sense::unwish)) return false;
  for (std::size_t at = verbAt + 1; at < words.size(); ++at) {
    const Token& token = words[at];
    // "The name is Pets" only gives a value.
    const Token& next = tokenAt(words, at + (tokenAt(words, at + 1).isMark(":") ? 2 : 1));
    const bool givesValue = next.shape == Shape::value || next.shape == Shape::url;
    if (token.is(Sense::copula) && !givesValue) return token.source == Source::request;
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
    negated = negated || token.senses.has(Sense::negation | Sense::unwish);
    asks = asks || (token.is(Sense::question) && !negated);
  }
  const auto isQuestionMark = [](const Token& token) {
    return token.isMark("?") && token.source == Source::request;
  };
  const bool hasQuestionMark = std::ranges::any_of(words, isQuestionMark);
  if (asks || (hasQuestionMark && verbAt == words.size())) return Mood::question;
  if (negated || hasSense(words, Sense::nothing)) return Mood::negated;
  if (hasSense(words, Sense::hypothetical) || tokenAt(words, verbAt).is(Sense::inflected)) {
    return Mood::hypothetical;
  }

  if (hasQuestionMark) {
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
  // "It" leads a wish, as in "it should be off", but nothing else.
  const auto mayLead = [&](const Token& token) {
    const bool isWish =
        words[verbAt].is(Sense::wish | Sense::unwish) || words[verbAt].word.starts_with("should");
    const bool isNeed = words[verbAt - 1].isOneOf({"need", "needs"}) &&
                        (&token == &words[verbAt - 1] || token.is(properties));
    const bool wishesName = words[verbAt].is(Sense::giveName) && token.is(Sense::wish | Sense::pronoun);
    return mayLeadCommand(token) || isNeed || wishesName ||
           (isWish && token.is(Sense::pronoun | Sense::only));
  };
  return std::ranges::all_of(words.first(verbAt), mayLead) ? Mood::command : Mood::statement;
}

// Returns the shortest range that covers the period at `at`.
TimeRange rangeAt(Words words, std::size_t at) {
  constexpr double day = 24;
  // Units are matched by how the word starts, so that clipped and misspelt ones count. "Date" ends "month to
  // date". Any other word, such as "overnight", is a day.
  constexpr std::pair<std::string_view, double> hoursIn[] = {
      {"mor", day}, {"date", 30 * day}, {"mt", 30 * day}, {"f", 14 * day},  {"mo", 30 * day}, {"m", 1.0 / 60},
      {"h", 1},     {"w", 7 * day},     {"yes", 2 * day}, {"y", 365 * day}, {"q", 90 * day}};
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

// "503s" and "5xx" are errors, whereas "the last 500" is a count.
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
  if (token.word == "xx" && tokenAt(words, at - 1).word == "2") return Sense::success;
  if (token.source == Source::answer) {
    return token.senses.within(Sense::all | Sense::safe | Sense::unsafe | Sense::here);
  }

  if (saysOn(words, at)) return Sense::on;
  if (token.word == "down" && writes) return Sense::off;
  if (token.is(Sense::generated | Sense::connected) && tokenAt(words, at - 1).is(Sense::except)) return {};
  if ((token.is(Sense::refresh | Sense::redeploy) || token.word == "build") && !isUsedAsVerb(words, at)) {
    return Sense::deployment;
  }
  if (token.word == "change" && !writes) return Sense::changes;
  if (token.word == "connect" && !isUsedAsVerb(words, at)) return Sense::connection;

  // "Is it ok?" and "is it up?" ask about health.
  const Token& next = tokenAt(words, at + 1);
  const bool isPredicate =
      at > 0 && !writes &&
      (next.shape == Shape::mark ||
       next.is(Sense::period | Sense::joiner | Sense::courtesy | Sense::preposition | Sense::retraction));
  const bool meansWell = token.isOneOf({"ok", "okay", "up", "fine", "good", "alright", "well", "running"});
  const bool endsPhrase = tokenAt(words, at - 1).is(token.senses.within(verbs | nouns | Sense::courtesy));
  if (isPredicate && !opensClause(words, at) && meansWell && !endsPhrase) return Sense::health;
  return token.senses.without(writeVerbs.without(Sense::scale) | Sense::go);
}

// Returns the senses that a word keeps in a request where other words say more. `strong` has the senses of
// those words.
Senses weighed(const Token& token, Senses senses, Senses strong, bool writes) {
  using enum Sense;
  constexpr Senses subjects = topics.without(health | advice | user) | toolWords | givesUrl;
  if (token.source == Source::background && token.shape == Shape::word) {
    // The reason for a change is no part of it, but may say what "it" is: "the tools are stale, update them".
    constexpr Senses objects = toolWords | gateway | name | description | prompt | budget | spec | page;
    if (writes)
      return strong.has(pronoun | refresh) && !strong.has(nouns | givesUrl) ? senses.within(objects)
                                                                            : Senses();
    if (strong.has(go) && !strong.has(pronoun | here | another)) return senses.within(kindWords);
    if (strong.has(subjects)) return senses.within(kindWords | trouble | period | here);
    if (strong.has(summarize | diagnose | chart))
      return token.is(weak) ? Senses() : senses.without(advice | wide);
  }
  return token.is(weak) && strong.has(subjects) && !writes ? senses.within(grammarWords) : senses;
}

}  // namespace

void Request::interpret() {
  if (isTooLong()) {
    senses = firmSenses = {};
    verbAt = tokens.size();
    return;
  }
  const MainVerb verb = findMainVerb(tokens);
  verbAt = verb.at;
  mood = imposedMood.value_or(moodOf(tokens, verbAt));
  senses = inherited | verb.senses;
  const bool writes = senses.has(writeVerbs.without(Sense::fix)) && mood == Mood::command;

  Senses strong = verb.senses.within(Sense::go | Sense::refresh);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].source != Source::background && !tokens[at].is(Sense::weak))
      strong |= sensesAt(tokens, at, writes);
  }
  firmSenses = strong | senses;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    senses |= weighed(token, sensesAt(tokens, at, writes), strong, writes);
    // "In ten minutes" is still to come.
    const bool isAhead =
        tokenAt(tokens, at - 2).word == "in" && tokenAt(tokens, at - 1).shape == Shape::number;
    if (token.is(Sense::period) && !tokenAt(tokens, at + 1).is(Sense::period) && !isAhead)
      range = rangeAt(tokens, at);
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

const Token& Request::beside(const Token& token, int offset) const {
  return tokenAt(tokens, static_cast<std::size_t>(&token - tokens.data() + offset));
}

std::string Request::foreignWords() const {
  std::string words;
  for (const Token& token : tokens) {
    if (token.isForeign() && token.source == Source::request)
      words.append(words.empty() ? "" : " ").append(token.text);
  }
  return words;
}

std::optional<std::string> Request::value(Sense field) const {
  for (const Token& token : tokens | std::views::reverse) {
    if (token.shape == Shape::value && token.is(field)) return token.text;
  }
  return std::nullopt;
}

}  // namespace mcpstack::planner
