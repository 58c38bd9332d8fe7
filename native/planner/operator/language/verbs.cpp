#include "native/planner/operator/language/verbs.h"

#include "native/planner/common/spelling.h"
#include "native/planner/operator/language/values.h"

namespace mcpstack::planner {
namespace {

// Returns the verb that "turn … on" or "I want … disabled" amounts to.
Senses switchVerb(Words words, std::size_t from, bool mustEndClause) {
  for (std::size_t at = from; at < words.size(); ++at) {
    const Token& next = tokenAt(words, at + 1);
    if (mustEndClause && next.shape != Shape::mark && !next.is(grammarWords)) continue;
    if (words[at].is(Sense::off) || (words[at].word == "down" && words[from - 1].word == "shut"))
      return Sense::disable;
    if (words[at].is(Sense::on) || saysOn(words, at)) return Sense::enable;
  }
  return {};
}

bool endsClause(Words words, std::size_t at) {
  return tokenAt(words, skipSenses(words, Sense::courtesy, at + 1)).shape == Shape::mark;
}

// Returns the verb that a terse request such as "createOrder off" or "write tools off" implies.
Senses terseSwitch(Words words, std::size_t at) {
  if (!words[at].isOneOf({"on", "off"}) || !endsClause(words, at)) return {};
  const Token& before = tokenAt(words, at - 1);
  const bool followsGroup =
      tokenAt(words, at - (before.is(Sense::tools) ? 2 : 1)).is(Sense::safe | Sense::unsafe) ||
      (before.is(Sense::tools) && tokenAt(words, at - 2).is(Sense::all));
  const bool isBare =
      !hasSense(words, Sense::question | Sense::relative | Sense::indefinite | Sense::howMany);
  const std::size_t toolAt = at - (before.isMark(":=") ? 2 : 1);
  const bool followsTool = isIdentifier(tokenAt(words, toolAt).text) && opensClause(words, toolAt);
  return followsTool || (followsGroup && isBare) ? switchVerb(words, at, true) : Senses();
}

// Returns the verb that would bring about a state such as "… it behind the Gateway" or "… Orders off Main
// Gateway".
Senses gatewayState(Words rest) {
  using enum Sense;
  const auto isPartOfName = [](const Token& token) {
    return token.taken || token.isForeign() || token.is(pronoun | here | definite | server | on | becomes) ||
           token.word == "reachable";
  };
  const auto state = std::ranges::find_if_not(rest, isPartOfName);
  const auto isGateway = [](const Token& token) { return token.senses.has(gateway); };
  const bool saysMore = hasSense(rest, servers | toolWords | topics.without(linked));
  // A name is enough after "behind", since a server is behind nothing else.
  const Token& place = tokenAt(Words(state, rest.end()), 1);
  const bool isBehindName =
      state != rest.end() && state->word == "behind" && (place.taken || place.isForeign());
  if (saysMore || (!isBehindName && std::none_of(state, rest.end(), isGateway))) return {};
  if (state->isOneOf({"off", "out", "detached", "unlinked"})) return detach;
  return state->is(linked) || state->isOneOf({"on", "through", "via"}) ? attach : Senses();
}

// Returns the verb that a wish such as "I want it off" or "it should not be behind a Gateway" implies.
Senses wishedChange(Words words, std::size_t at) {
  using enum Sense;
  if (!words[at].is(wish | unwish) || hasSense(words.subspan(at), relative | which | table)) return {};
  const bool wanted = words[at].is(wish);
  const Words rest = words.subspan(skipSenses(words, wish | unwish, at));
  if (const Senses change = gatewayState(rest); !change.empty()) {
    return change.has(attach) == wanted ? attach : detach;
  }
  const auto isRefreshed = [](const Token& token) {
    return token.isOneOf({"refreshed", "synced", "redeployed"});
  };
  if (wanted && !rest.empty() && isRefreshed(rest.back())) return redeploy;

  if (wanted && !rest.empty() && rest.back().isOneOf({"gone", "deleted"})) return destroy;

  const Senses change = switchVerb(words, at + 1, true);
  // "Only the reads should be on" is about all the others.
  const bool isExclusive = change.has(enable) && words.front().word == "only";
  if (change.empty() || (wanted && !isExclusive)) return change;
  return change.has(enable) ? disable : enable;
}

// Returns the verb that "get getOrder turned on" or "mark it as disabled" implies.
Senses causedSwitch(Words words, std::size_t at) {
  const Token& object = tokenAt(words, at + 1);
  const bool hasOneObject =
      isIdentifier(object.text) || (words[at].word == "mark" && object.is(Sense::pronoun | Sense::here));
  const bool hasGroup = hasSense(words, Sense::safe | Sense::unsafe) &&
                        !hasSense(words.subspan(at + 1), Sense::relative | Sense::copula | Sense::speaker |
                                                             Sense::table | Sense::howMany);
  const bool causes = words[at].isOneOf({"get", "have", "mark"}) && opensClause(words, at) &&
                      (hasOneObject || (hasGroup && words[at].word == "get"));
  return causes ? switchVerb(words, at + 1, true) : Senses();
}

// Returns the verb that "timeout: 20", "budget 75" or "Orders -> Main Gateway" implies.
Senses terseAssignment(Words words, std::size_t at) {
  const Token& token = words[at];
  const Token& next = tokenAt(words, at + 1);
  const bool standsAlone = token.is(Sense::name | Sense::description | Sense::prompt) &&
                           opensClause(words, at - 1) && endsClause(words, at);
  const bool isNew = tokenAt(words, at - 1).is(Sense::fresh) && (next.word == "is" || standsAlone);
  const bool givesAmount = token.is(Sense::timeout | Sense::budget) && next.shape == Shape::number &&
                           endsClause(words, skipSenses(words, Sense::filler | Sense::period, at + 2) - 1);
  if (givesAmount || (token.is(properties) && (next.isMark(":=") || next.is(Sense::becomes) || isNew))) {
    return Sense::update;
  }
  if (!token.isMark("=")) return {};
  if (at == 0) return Sense::go;
  return words.back().senses.has(Sense::gateway) ? Sense::attach : Senses();
}

// Returns what is asked for without a verb.
Senses impliedVerb(Words words, std::size_t at) {
  const Token& token = words[at];
  if (token.word == "take" && hasSense(words.subspan(at), Sense::off | Sense::from)) return Sense::remove;
  if (token.is(Sense::giveName)) return Sense::rename;
  const Token& next = tokenAt(words, at + 1);
  if (token.word == "no" && next.word == "more" && tokenAt(words, at + 2).shape == Shape::word &&
      tokenAt(words, at + 2).senses.empty())
    return Sense::disable;
  if (token.word == "bring" &&
      std::ranges::any_of(words, [](const Token& other) { return other.word == "date"; })) {
    return Sense::redeploy;
  }
  // A URL by itself only suggests what might be done with it.
  if (token.shape == Shape::url) {
    const bool replaces = hasSense(words, Sense::past | Sense::baseUrl | Sense::changes | Sense::move);
    return replaces ? Sense::update : Sense::import;
  }
  for (const auto read : {terseSwitch, causedSwitch, terseAssignment, wishedChange}) {
    if (const Senses change = read(words, at); !change.empty()) return change;
  }
  return {};
}

// Returns the change that "get", "pull" or "fetch" asks for, if it asks for more than to be shown something.
Senses fetchingChange(Words words, std::size_t at) {
  using enum Sense;
  if (!words[at].isOneOf({"get", "pull", "fetch", "grab"}) ||
      tokenAt(words, at + 1).isOneOf({"me", "us", "up"}))
    return {};
  const Words rest = words.subspan(at + 1);
  if (gatewayState(rest).has(detach)) return detach;
  const bool takesAway = words[at].word == "pull" && hasSense(rest, from) && hasSense(rest, gateway) &&
                         !hasSense(rest, topics | filler | all);
  if (takesAway) return detach;
  const bool reimports = hasSense(rest, spec) && hasSense(rest, again | latest | fresh) &&
                         !hasSense(rest, url | deployment | logs | error);
  return reimports ? redeploy : causedSwitch(words, at);
}

Senses verbSenses(Words words, std::size_t at) {
  const Token& verb = words[at];
  const bool particleVerb = verb.is(Sense::toggle);
  if (particleVerb || verb.word == "set" || verb.word == "make" || verb.word == "put") {
    if (const Senses state = switchVerb(words, at + 1, !particleVerb); !state.empty()) return state;
  }
  if (const Senses change = fetchingChange(words, at); !change.empty()) return change;
  // "Pull up Orders" opens a page, and "pull up its errors" does not.
  if (verb.is(Sense::show) && verb.is(Sense::go) && hasSense(words, topics | toolWords) &&
      !hasSense(words, Sense::page)) {
    return Sense::show;
  }
  // "Give me" asks to see something, and "give the agent" asks to change it.
  if (verb.is(Sense::show) && verb.is(Sense::add)) {
    const std::string& next = tokenAt(words, at + 1).word;
    return next == "me" || next == "us" ? Sense::show : Sense::add;
  }
  return verb.senses.within(verbs);
}

}  // namespace

bool opensClause(Words words, std::size_t at) {
  while (tokenAt(words, at - 1).is(Sense::courtesy | Sense::joiner)) {
    --at;
  }
  return tokenAt(words, at - 1).shape == Shape::mark;
}

bool saysOn(Words words, std::size_t at) {
  if (words[at].word != "on" || !words[at].is(Sense::preposition)) return false;
  const Token& next = tokenAt(words, at + 1);
  return tokenAt(words, at - 1).is(Sense::toggle) || next.shape == Shape::mark ||
         next.is(Sense::preposition | Sense::courtesy | Sense::again | Sense::also | Sense::joiner);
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
  if (tokenAt(words, at + 1).word == "with" && tokenAt(words, at + 2).isOneOf({"me", "us"})) return false;
  // "What does it expose?" asks for a description, and exposes nothing.
  const bool hasSubject = tokenAt(words, at - 2).word == "does" || tokenAt(words, at - 3).word == "does";
  if (hasSubject && words.front().isOneOf({"what", "which"}) &&
      tokenAt(words, at - 1).is(Sense::pronoun | Sense::here | kindWords))
    return false;
  // "I need a Gateway" asks for one, and "I need a summary" does not.
  const bool isWish =
      token.is(Sense::create) &&
      tokenAt(words, skipSenses(words, Sense::create, at) - 1).isOneOf({"a", "an", "another"});
  constexpr Senses makeable = Sense::server | Sense::agent | Sense::gateway | Sense::tool | properties |
                              Sense::apiKey | Sense::domain | Sense::member;
  if (isWish && !hasSense(words.subspan(at), makeable)) return false;
  // "Orders connect" names a tab, and "close to the limit" closes nothing.
  if (token.word == "connect" && at > 0 && !opensClause(words, at) && endsClause(words, at)) return false;
  if (token.word == "close" && (!opensClause(words, at) || tokenAt(words, at + 1).word == "to")) return false;
  // In "nobody should be able to disable it", what is forbidden is a change and not a tool.
  const std::size_t after = skipSenses(words, token.senses, at);
  if (token.is(switchingVerbs) && after > at + 2 && hasSense(words.subspan(after), switchingVerbs))
    return false;
  // These words ask for something only at the start of a clause, and not in "clients need a token".
  if (token.isOneOf({"use", "need", "want", "a", "an", "another", "include", "lose", "join"}) &&
      !opensClause(words, at))
    return false;
  if (token.isOneOf({"should", "shouldnt", "must", "needs", "belongs"})) return true;
  // In "the last deploy" and "that change", the word is a noun.
  return !tokenAt(words, at - 1)
              .is(Sense::definite | Sense::indefinite | Sense::latest | Sense::here | Sense::error) ||
         tokenAt(words, at - 1).is(Sense::courtesy);
}

MainVerb findMainVerb(Words words) {
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (isUsedAsVerb(words, at)) return {at, verbSenses(words, at)};
    if (!words[at].is(Sense::fresh) || !opensClause(words, at)) continue;
    if (findCreatedKind(words, at) < words.size() ||
        tokenAt(words, at + 1).is(Sense::apiKey | Sense::member | Sense::domain)) {
      return {at, Sense::create};
    }
  }
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (words[at].source != Source::request) continue;
    if (const Senses change = impliedVerb(words, at); !change.empty()) return {at, change};
  }
  return {words.size(), {}};
}

}  // namespace mcpstack::planner
