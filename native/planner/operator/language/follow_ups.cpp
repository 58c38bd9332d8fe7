#include "native/planner/operator/language/follow_ups.h"

#include <algorithm>

#include "native/planner/common/spelling.h"
#include "native/planner/operator/language/values.h"
#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

// Whether the reply has a word with the sense, and otherwise only courtesies.
bool saysOnly(const Request& reply, Senses sense) {
  const auto fits = [&](const Token& token) {
    return token.isMark(".,!") || token.is(sense | Sense::courtesy | Sense::pronoun | Sense::thanks);
  };
  return hasSense(reply.tokens, sense) && std::ranges::all_of(reply.tokens, fits);
}

bool backsOut(const Request& reply) {
  return reply.has(Sense::retraction) ||
         saysOnly(reply, Sense::no | Sense::negation | Sense::nothing | Sense::hypothetical);
}

const Token& headOf(const Request& reply) {
  return tokenAt(reply.tokens, skipSenses(reply.tokens, Sense::courtesy | Sense::joiner, 0));
}

// Whether a message is a new request, and not the text that was asked for.
bool movesOn(const Request& reply, Sense field) {
  constexpr std::size_t longestName = 8;
  constexpr std::size_t longestTerseRequest = 5;
  const Token& head = headOf(reply);
  const std::size_t length = reply.tokens.size();
  const bool asks = reply.tokens.back().isMark("?") || head.is(Sense::question);
  if (asks && !head.is(Sense::whatAbout)) return field != Sense::prompt || reply.has(nouns);

  const bool isTitle =
      length > 1 && std::ranges::all_of(reply.tokens, &Token::isCapitalized) && !reply.has(nouns);
  const bool startsWithVerb = head.is(verbs) && length > 1 && !isTitle;
  const bool addressesPlanner = startsWithVerb && reply.says({"me"});
  if (addressesPlanner ||
      reply.tokens.front().isOneOf({"hmm", "um", "uh", "wait", "hold", "hang", "i", "im", "let", "sorry"})) {
    return true;
  }
  if (field != Sense::name) {
    const bool isAboutDashboard =
        reply.has(kindWords | toolWords | Sense::go) || (reply.has(nouns) && length <= longestTerseRequest);
    return startsWithVerb && isAboutDashboard;
  }
  // "Test Lab" is a name, though it starts with a verb.
  if (startsWithVerb && !head.is(Sense::diagnose) && !reply.says({"it"})) return true;
  if (startsWithVerb && reply.says({"it"}) && !head.is(Sense::create | Sense::update)) return true;
  // A name with a word of the dashboard in it is written with capitals.
  const bool isTerseRequest =
      length > 1 && reply.has(nouns.without(kindWords)) && !reply.tokens.back().isCapitalized();
  return reply.mood == Mood::negated || length > longestName || isTerseRequest;
}

std::string_view withoutLeadIn(std::string_view text) {
  for (const std::string_view lead :
       {"make it ", "set it to ", "change it to ", "lets go with ", "let's go with ", "go with ",
        "how about ", "it should be ", "it should say "}) {
    if (lowercase(text).starts_with(lead)) text.remove_prefix(lead.size());
  }
  return text;
}

std::string_view withoutSignOff(std::string_view text) {
  constexpr std::string_view courtesy = " please";
  const auto trimEnd = [](std::string_view words) {
    return words.substr(0, words.find_last_not_of(".!?, ") + 1);
  };
  text = trimEnd(text);
  return lowercase(text).ends_with(courtesy) ? trimEnd(text.substr(0, text.size() - courtesy.size())) : text;
}

// Returns a request's senses without those of its names. Names are not looked up again, but "usage" in "the
// Usage API" is surely part of one.
Senses sensesBesideNames(Request request) {
  for (std::size_t at = 0; at < request.tokens.size(); ++at) {
    Token& token = request.tokens[at];
    const bool precedesKind =
        tokenAt(request.tokens, at + 1).is(Sense::server | Sense::agent | Sense::gateway);
    if (precedesKind && token.is(nouns)) token.taken = true;
  }
  request.interpret();
  return request.senses;
}

// Within each group, a follow-up's sense replaces the earlier one, as "errors" replaces "latency".
constexpr Senses alternatives[] = {
    Sense::latency | Sense::error | Sense::success | Sense::usage | Sense::spend | Sense::trouble |
        Sense::health,
    Sense::on | Sense::off,
    Sense::safe | Sense::unsafe,
    Sense::most | Sense::least,
    Sense::generated | Sense::connected,
    Sense::chart | Sense::table | Sense::logs,
    Sense::servers | Sense::agents | Sense::gateways | Sense::tools,
};

// "And getOrder too" or "I meant getOrder" repeats a change. Nothing vaguer does.
bool repeatChange(Request& request, const Request& earlier) {
  using enum Sense;
  constexpr Senses repeatable = enable | disable | redeploy | refresh | detach;
  constexpr Senses saysMore = verbs | topics | copula | speaker | on | off | except;
  const bool repeats = request.has(also | correction) && !request.has(saysMore) &&
                       std::ranges::any_of(request.tokens, &Token::isForeign);
  const bool isPlain =
      request.mood == Mood::statement || (request.mood == Mood::negated && request.says({"meant"}));
  if (!isPlain || !repeats || !earlier.has(repeatable)) return false;
  request.inherited = earlier.senses.within(repeatable);
  request.imposedMood = Mood::command;
  return true;
}

// Whether the request is only a name, a period, a number or a quality, with nothing to say what is wanted of
// it.
bool isFragment(const Request& request) {
  using enum Sense;
  constexpr std::size_t longestFragment = 7;
  if (request.tokens.size() > longestFragment ||
      request.has(nouns.without(server | agent | gateway) | copula)) {
    return false;
  }
  if (request.range || request.count || request.has(chart | compare) || request.says({"more", "older"})) {
    return true;
  }
  if (request.has(show) && !request.has(pronoun)) return false;
  return request.has(ordinal | sensesBetween(generated, table).without(wide)) ||
         std::ranges::any_of(request.tokens, &Token::isUnknown);
}

bool refineReading(Request& request, const Request& earlier) {
  using enum Sense;
  // After a deployment, "the logs" are its logs.
  if (earlier.has(deployment) && Pattern{{logs}, nouns.without(logs)}.fits(request.senses)) {
    request.inherited = deployment;
    return true;
  }
  constexpr Senses filters = error | success | latency | trouble | health;
  const Token& opening = tokenAt(request.tokens, 0);
  const bool isMarked =
      opening.is(joiner) || opening.word == "now" || request.has(whatAbout | correction | only | also);
  const bool refersBack =
      request.has(filters | deployment) && !request.has(copula) && request.says({"those", "them", "ones"});
  if (!isMarked && !refersBack && !isFragment(request)) return false;

  Senses kept =
      sensesBesideNames(earlier).within(readVerbs | nouns | why | which | sensesBetween(generated, howMany));
  // Latency and usage are always charted.
  if (kept.has(latency | usage)) kept |= chart;
  const bool hasOwnTopic = request.has(nouns.without(filters | server | agent | gateway | tool));
  // "The deployment ones" are still logs.
  if (hasOwnTopic)
    kept = kept.within(request.has(whatAbout) ? chart : request.has(another) ? logs : Senses());
  for (const Senses group : alternatives) {
    if (request.has(group)) kept = kept.without(group);
  }
  if (request.has(all) && kept.has(error | success)) kept = kept.without(error | success) | requests;
  if (request.has(chart | compare | table)) kept = kept.without(readVerbs | why);

  request.inherited = kept.without(wide | all);
  if (!request.range) request.range = earlier.range;
  if (!request.count && !hasOwnTopic) request.count = earlier.count;
  return true;
}

}  // namespace

bool agrees(const Request& reply) {
  return saysOnly(reply, Sense::yes | Sense::polite) &&
         !(reply.has(Sense::thanks) && reply.says({"ok", "okay"}));
}

bool asksAgain(const Request& reply) {
  return saysOnly(reply, Sense::again);
}

Tokens textAnswer(const Request& reply, std::string_view message, Sense field) {
  if (reply.tokens.empty() || backsOut(reply) || saysOnly(reply, Sense::help | Sense::thanks | Sense::yes)) {
    return {};
  }

  // The value may be introduced, as in "call it Sales" and "the name is Sales".
  const std::optional<std::string> introduced = reply.value(field);
  if (introduced && headOf(reply).is(Sense::giveName | Sense::definite | field)) {
    return {valueToken(field, *introduced)};
  }

  const Token* quoted = reply.first(Shape::quoted);
  const bool quotesOnly =
      quoted != nullptr && !reply.has(nouns) && std::ranges::count_if(reply.tokens, &Token::isUnknown) == 1;
  if (quotesOnly) return {valueToken(field, quoted->text)};

  if (movesOn(reply, field)) return {};
  const std::string_view text = withoutLeadIn(trim(message));
  return {valueToken(field, field == Sense::name ? withoutSignOff(text) : text)};
}

Tokens literalAnswer(const Request& reply) {
  const bool gives = reply.has(Sense::givesUrl) || reply.first(Shape::number) != nullptr;
  if (!gives || backsOut(reply) || reply.has(kindWords) || reply.has(readVerbs) ||
      headOf(reply).is(Sense::question | Sense::negation)) {
    return {};
  }
  return reply.tokens;
}

Tokens choiceAnswer(const Request& reply) {
  if (backsOut(reply) || headOf(reply).is(Sense::question | Sense::negation) ||
      reply.has(Sense::hypothetical)) {
    return {};
  }
  // "Create order" may be a tool, but "show the logs" is a new request.
  const bool isShort = reply.tokens.size() == 1;
  if (!isShort && reply.has(topics) && (reply.hasVerb() || !reply.has(kindWords))) return {};
  const bool commands =
      reply.hasVerb() &&
      (reply.has(kindWords | Sense::tools) ||
       !reply.has(Sense::show | Sense::create | Sense::add | Sense::update | Sense::destroy));
  if (!isShort && commands) return {};

  const auto chooses = [](const Token& token) {
    return token.shape != Shape::mark &&
           (!token.is(grammarWords) ||
            token.is(Sense::yes | Sense::ordinal | Sense::here | Sense::pronoun | Sense::all));
  };
  return std::ranges::any_of(reply.tokens, chooses) ? reply.tokens : Tokens();
}

void addAnswer(Request& request, const Tokens& answer, bool overrides) {
  for (Token& token : request.tokens) {
    token.settled = true;
  }
  request.tokens.push_back(tokenAt({}, 0));
  for (Token token : answer) {
    if (!overrides && token.shape == Shape::value && request.has(Sense::givesValue) &&
        !request.has(token.senses)) {
      continue;
    }
    token.source = overrides ? Source::answer : Source::background;
    request.tokens.push_back(std::move(token));
  }
  request.continues = true;
  request.interpret();
}

void followUp(Request& request, const Request& earlier) {
  constexpr Senses actions = verbs.without(Sense::show | Sense::chart | Sense::compare);
  if (request.has(actions | Sense::retraction | Sense::help | Sense::why | Sense::how | Sense::howIs |
                  Sense::mayI | Sense::offTopic))
    return;

  const bool followsChange = earlier.has(writeVerbs) && earlier.mood == Mood::command;
  if (!(followsChange ? repeatChange(request, earlier) : refineReading(request, earlier))) return;
  request.continues = true;
  request.interpret();
}

}  // namespace mcpstack::planner
