#include "native/planner/operator/task.h"

#include "native/base/clock.h"
#include "native/planner/common/numbers.h"
#include "native/planner/common/spelling.h"

namespace mcpstack::planner {

namespace {

// A known word that has no part in a change may be a name all the same, as in "rename Invoices to Bills".
bool isOutOfPlace(const Request& request, std::size_t at) {
  using enum Sense;
  constexpr Senses expected = grammarWords.without(inflected) | sensesBetween(called, purpose) | kindWords |
                              toolWords | properties | linked | page | config | settings | deployment |
                              quota | spend | sensesBetween(fresh, table);
  const Token& token = request.tokens[at];
  if (token.taken || at == request.verbAt) return false;
  if (token.shape == Shape::number || token.is(period)) {
    return !request.has(timeout | stepLimit | budget | quota | spend | unused);
  }
  if (token.shape != Shape::word || token.isOneOf({"up", "down"})) return false;
  const bool continuesVerb = token.is(tokenAt(request.tokens, request.verbAt).senses.within(verbs));
  constexpr Senses mayHaveCapital =
      kindWords | toolWords | properties | definite | preposition | here | courtesy;
  const bool isProperNoun = at > request.verbAt && token.text.size() > 1 &&
                            token.text == titleCase(token.word) && !token.is(mayHaveCapital);
  return isProperNoun || !(token.is(expected) || continuesVerb);
}

}  // namespace

Task::Task(Turn& turn, Request request, JsonView page, Focus focus)
    : turn(turn),
      request(std::move(request)),
      page(page),
      focus(std::move(focus)),
      now(parseInstant(page["now"].string()).value_or(systemTime())) {}

std::optional<std::size_t> ordinalIn(const Tokens& tokens, std::size_t size) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    const bool answers = token.source == Source::answer && !token.settled && !token.taken;
    if (answers && token.shape == Shape::number && token.number() >= 1 &&
        token.number() <= static_cast<double>(size)) {
      return static_cast<std::size_t>(token.number()) - 1;
    }
    const bool picks =
        token.is(Sense::ordinal) && !token.settled && tokenAt(tokens, at - 1).is(Sense::definite);
    if (!answers && !picks) continue;
    if (const auto position = ordinalOf(token.word, size)) return position;
  }
  return std::nullopt;
}

std::optional<TimeRange> Task::range() const {
  // A default that nobody chose should not narrow a question about something else.
  if (request.range || page["rangeIsDefault"].boolean()) return request.range;
  return enumFrom<TimeRange>(page["range"].string());
}

Step<Items> Task::all(const Kind& kind) {
  constexpr int longestPage = 1000;
  return turn.list(kind.listTool, Json::object({{"limit", longestPage}}));
}

Step<Items> Task::own(const Kind& kind) {
  return itemsWhere(TRY(all(kind)), std::not_fn(isBuiltIn));
}

Step<JsonView> Task::serverDetail(JsonView server) {
  return turn.read("GetMcpServer", idArgument(serverKind, server));
}

Step<Items> Task::readEachServer(std::string_view tool, const Json& arguments) {
  // A step may make only so many calls, and a run only so many steps.
  constexpr std::size_t serversPerStep = 30;
  constexpr std::size_t maxServers = 5 * serversPerStep;
  Items servers = ranked(TRY(own(serverKind)),
                         [](JsonView server) { return server["status"].string() == "healthy" ? 0 : 1; });
  if (servers.size() > maxServers) {
    turn.say("I looked at {} of your {} servers. Name one to look at another.",
             {std::int64_t{maxServers}, std::ssize(servers)});
    servers.resize(maxServers);
  }

  Items results;
  std::size_t waiting = 0;
  for (const JsonView server : servers) {
    const Step<JsonView> result = turn.read(tool, Json(arguments).add("serverId", server["id"]));
    if (result) results.push_back(*result);
    if (!result && ++waiting == serversPerStep) break;
  }
  if (results.size() < servers.size()) return std::unexpected(Pause{});
  return results;
}

Mentions Task::mentionsOf(const Kind* kind) const {
  Source latest = Source::background;
  for (const Mention& mention : mentions_) {
    if (mention.kind == kind && !mention.excluded) latest = std::max(latest, mention.source);
  }
  Mentions found;
  for (const Mention& mention : mentions_) {
    if (mention.kind != kind || mention.excluded || mention.source != latest) continue;
    found.insert(std::ranges::upper_bound(found, mention.at, {}, &Mention::at), mention);
  }
  return found;
}

Items Task::toolsNamed(bool excluded) const {
  Items tools;
  for (const Mention& mention : excluded ? mentions_ : mentionsOf(nullptr)) {
    if (mention.kind != nullptr || mention.excluded != excluded) continue;
    tools.insert(tools.end(), mention.candidates.begin(), mention.candidates.end());
  }
  return tools;
}

// Once a question has been asked about it, "this" is what the question named.
bool Task::pointsHere() const {
  return std::ranges::any_of(request.tokens,
                             [&](const Token& token) { return token.is(Sense::here) && !token.settled; });
}

// "It" is what was last spoken of, and "this" is what is on screen. Either stands in for the other.
std::vector<std::string> Task::impliedIds(const Kind& kind) const {
  const std::vector<std::string>& spoken = focus.ids[kind.index];
  if (const auto position = ordinalIn(request.tokens, spoken.size())) return {spoken[*position]};

  const JsonView onScreen = page[kind.idKey];
  const bool refersBack = !pointsHere() && (request.continues || has(Sense::pronoun));
  if (onScreen.isString() && (!refersBack || spoken.size() != 1)) return {onScreen.copyString()};
  return spoken;
}

bool Task::looksLikeName(std::size_t at) const {
  const Tokens& tokens = request.tokens;
  const Token& token = tokens[at];
  if (token.settled || token.source == Source::background || at == request.verbAt) return false;
  if (!token.isUnknown()) return strict_ && token.source == Source::request && isOutOfPlace(request, at);
  if (token.source == Source::answer || isIdentifier(token.text)) return true;

  const Token& before = tokenBefore(tokens, at);
  const Token& after = tokenAt(tokens, at + 1);
  if (token.shape == Shape::quoted) {
    return !strict_ || before.is(Sense::preposition | verbs) || after.is(kindWords);
  }
  if (strict_) return true;

  constexpr Senses oneResource = Sense::server | Sense::agent | Sense::gateway;
  const bool isProperNoun = at > 0 && before.shape != Shape::mark && token.isCapitalized();
  // A long sentence, or one that points at something, has many unknown words that are not names.
  constexpr std::size_t longestTerseRequest = 9;
  if (has(Sense::here | Sense::pronoun) || tokens.size() > longestTerseRequest) {
    return !token.everyday && (after.is(oneResource) || (isProperNoun && !has(Sense::here | Sense::pronoun)));
  }
  if (token.everyday) return isProperNoun || before.is(Sense::called);
  const bool endsPhrase =
      after.shape == Shape::mark || after.is(grammarWords | Sense::latest | Sense::period);
  const bool isObject = before.word == "for" || before.word == "of" || before.word == "on" ||
                        before.is(Sense::go | Sense::summarize);
  const bool isSubject = before.is(Sense::copula) && after.is(Sense::trouble | Sense::health);
  return isProperNoun || after.is(oneResource) || before.is(Sense::called) || (isObject && endsPhrase) ||
         isSubject;
}

// Whether the typed name goes on past the match: "Orders Archive" is not "Orders API", though one word fits.
bool Task::nameContinues(const Mention& mention) const {
  const Tokens& tokens = request.tokens;
  std::size_t after = mention.at;
  while (tokenAt(tokens, after).taken) {
    ++after;
  }
  const auto addsToName = [&](std::size_t at) {
    const Token& token = tokenAt(tokens, at);
    if (token.shape != Shape::word || token.settled || token.taken || at == request.verbAt) return false;
    return looksLikeName(at);
  };
  return addsToName(after) || addsToName(mention.at - 1);
}

std::string Task::unmatchedName() const {
  const Tokens& tokens = request.tokens;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!looksLikeName(at)) continue;
    std::string name = tokens[at].text;
    while (tokenAt(tokens, ++at).isUnknown()) {
      name += " " + tokens[at].text;
    }
    return name;
  }
  return "";
}

Step<JsonView> Task::one(const Kind& kind) {
  const Items found = TRY(each(kind));
  if (found.size() > 1) return askWhich(kind, found);
  return found.front();
}

Step<Items> Task::each(const Kind& kind) {
  if (only_[kind.index].exists()) return Items{only_[kind.index]};
  const Items everyOne = TRY(all(kind));
  if (everyOne.empty()) return turn.stop(fill("You have no {}s yet. Ask me to create one.", {kind.noun}));

  Items named;
  for (const Mention& mention : mentionsOf(&kind)) {
    const auto position = ordinalIn(request.tokens, mention.candidates.size());
    if (mention.candidates.size() > 1 && !position) return askWhich(kind, mention.candidates);
    if (strict_ && !has(Sense::enable | Sense::disable) && nameContinues(mention)) {
      return askWhich(kind, mention.candidates);
    }
    named.push_back(mention.candidates[position.value_or(0)]);
  }
  if (!named.empty()) return named;

  Items options = TRY(own(kind));
  if (options.empty()) options = everyOne;
  if (const std::string stray = unmatchedName(); !stray.empty()) {
    turn.say("I found no {} called “{}”.", {kind.noun, stray});
    return askWhich(kind, options);
  }

  // Something else was named or ruled out, so a change must not fall on whatever is on screen.
  const bool ruledOut =
      std::ranges::any_of(mentions_, [&](const Mention& mention) { return mention.kind == &kind; });
  const std::vector<std::string> ids = ruledOut ? std::vector<std::string>() : impliedIds(kind);
  Items implied;
  for (const std::string& id : ids) {
    const Items found = itemsWith(everyOne, "id", id);
    implied.insert(implied.end(), found.begin(), found.end());
  }
  if (implied.size() == 1) return implied;
  if (ids.size() == 1) turn.say("I could not find that {} in this organization.", {kind.noun});
  if (ids.empty() && options.size() == 1 && !ruledOut) return options;
  return askWhich(kind, implied.empty() ? options : implied);
}

std::unexpected<Pause> Task::ask(Slot slot, const Text& ending) {
  return turn.ask(fill("{}{}", {questionFor(slot), ending}));
}

std::unexpected<Pause> Task::askWhich(const Kind& kind, const Items& options) {
  return ask(static_cast<Slot>(kind.index), fill(": {}?", {series(linksTo(kind, options), "or")}));
}

}  // namespace mcpstack::planner
