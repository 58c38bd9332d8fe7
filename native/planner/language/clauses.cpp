#include <algorithm>

#include "native/planner/language/lexicon.h"
#include "native/planner/language/request.h"
#include "native/planner/language/values.h"

namespace mcpstack::planner {
namespace {

bool startsClause(const Tokens& tokens, std::size_t at) {
  const Token& previous = tokens[at - 1];
  if (tokens[at].shape == Shape::mark || (previous.is(Sense::joiner) && tokens[at].is(Sense::joiner))) {
    return false;
  }
  if (tokens[at].is(Sense::reason)) return !previous.is(Sense::reason);
  if (previous.shape == Shape::url && tokens[at].is(Sense::polite)) {
    return tokenAt(tokens, at + 1).shape == Shape::word;
  }

  const bool afterMark = previous.isMark(".,;!?-\n");
  const bool joins = (tokens[at].is(Sense::joiner) || tokens[at].word == "so") && !previous.is(Sense::joiner);
  if (!afterMark && !joins) return false;

  const std::size_t headAt = skipSenses(tokens, Sense::joiner | Sense::courtesy, at);
  const Token& head = tokenAt(tokens, headAt);

  if (afterMark && head.shape == Shape::word &&
      (hasSense(std::span(tokens).subspan(at, headAt - at), Sense::polite) ||
       head.isOneOf({"take", "bring"}))) {
    return true;
  }
  if (head.is(Sense::negation)) return tokenAt(tokens, skipSenses(tokens, Sense::negation, headAt)).is(verbs);
  if (head.is(Sense::inflected) || (head.is(Sense::diagnose) && previous.is(Sense::diagnose))) return false;
  if (head.is(verbs) && head.is(nouns)) return afterMark;
  // In "disable list orders and get order", the second verb is part of a tool's name.
  if (head.is(verbs) && !afterMark && hasSense(std::span(tokens).first(at), switchingVerbs)) {
    const Token& object = tokenAt(tokens, headAt + 1);
    return head.is(switchingVerbs) || !object.senses.empty();
  }
  return head.is(verbs | Sense::question | Sense::speaker);
}

std::vector<Request> splitClauses(const Tokens& tokens) {
  std::vector<Request> clauses(1);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (at > 0 && startsClause(tokens, at)) clauses.emplace_back();
    clauses.back().tokens.push_back(tokens[at]);
  }
  for (Request& clause : clauses) {
    clause.interpret();
  }
  return clauses;
}

// Whether a clause asks for something, as opposed to giving background such as "it keeps timing out".
bool standsAlone(const Request& clause) {
  const Token& head = tokenAt(clause.tokens, skipSenses(clause.tokens, Sense::joiner | Sense::courtesy, 0));
  if (head.is(Sense::reason | Sense::christen)) return false;
  if (head.is(Sense::question)) return true;
  const Token& verb = tokenAt(clause.tokens, clause.verbAt);
  if (verb.is(Sense::inflected) || verb.shape == Shape::url) return false;
  return clause.hasVerb() && (clause.mood != Mood::statement || !head.is(Sense::speaker));
}

// "Don't rename it and detach it" forbids both, and a condition anywhere holds back every change.
void spreadMoods(std::vector<Request>& requests, const Tokens& message) {
  // "… Is that right?" asks about what came before it.
  constexpr Pattern seeksOpinion = {{Sense::asking, Sense::pronoun}, verbs | nouns.without(Sense::health)};
  const bool conditional = hasSense(message, Sense::hypothetical) ||
                           (requests.size() > 1 && seeksOpinion.fits(requests.back().senses));
  for (std::size_t at = 0; at < requests.size(); ++at) {
    Request& request = requests[at];
    const std::string& opening = request.tokens.front().word;
    const bool sharesMood = at > 0 && (opening == "and" || opening == "or" || opening == "then");
    const Mood earlier = at > 0 ? requests[at - 1].mood : Mood::command;
    if (sharesMood && earlier != Mood::command && earlier != Mood::statement) request.imposedMood = earlier;
    // "Can you rename it and detach it?" is polite throughout.
    if (sharesMood && earlier == Mood::command && request.mood == Mood::question &&
        !hasSense(request.tokens, Sense::question)) {
      request.imposedMood = Mood::command;
    }
    if (conditional && request.mood != Mood::negated) request.imposedMood = Mood::hypothetical;
    request.interpret();
  }
}

// "Disable it until it is fixed" asks for the change now. "Until 5pm" asks for a schedule, and so stays.
void dropOpenEndedDuration(Tokens& tokens) {
  const auto begin = std::ranges::find_if(
      tokens, [](const Token& token) { return token.isOneOf({"until", "till", "til", "while"}); });
  const auto end = std::find_if(begin, tokens.end(), [](const Token& token) {
    return token.shape == Shape::mark || token.is(Sense::joiner);
  });
  if (end - begin < 2 || begin->is(Sense::filler)) return;

  const std::span<const Token> before(tokens.begin(), begin);
  const std::span<const Token> clause(begin + 1, end);
  const std::span<const Token> after(end, tokens.end());
  const bool namesEvent =
      clause.front().is(Sense::speaker | Sense::pronoun | Sense::definite | Sense::here) ||
      clause.front().isOneOf({"further", "fixed"});
  const bool namesTime = std::ranges::any_of(clause, [](const Token& token) {
    return token.shape == Shape::number || token.is(Sense::period | Sense::hypothetical);
  });
  // In "… until it is fixed, then refresh it", the second change has to wait.
  const bool qualifiesSwitch = before.empty()
                                   ? hasSense(after, switchingVerbs)
                                   : hasSense(before, switchingVerbs) && !hasSense(after, writeVerbs);
  if (namesEvent && !namesTime && qualifiesSwitch) tokens.erase(begin, end);
}

// Marks a message that is only "stop it", or that ends in "… wait, don't".
void noteRetraction(Tokens& tokens) {
  const auto isAside = [](const Token& token) {
    return token.shape == Shape::mark || token.is(Sense::courtesy);
  };
  const auto isStop = [&](const Token& token) {
    return isAside(token) || token.isOneOf({"stop", "cancel", "abort", "it", "that"});
  };
  const auto stop = std::ranges::find_if(
      tokens, [](const Token& token) { return token.isOneOf({"stop", "cancel", "abort"}); });
  if (stop != tokens.end() && std::ranges::all_of(tokens, isStop)) stop->senses = Sense::retraction;

  const auto last = std::ranges::find_if_not(tokens.rbegin(), tokens.rend(), isAside);
  if (last != tokens.rend() && last->isOneOf({"dont", "not", "no", "wait"}) && hasSense(tokens, writeVerbs)) {
    last->senses = Sense::retraction;
  }
}

// "I don't know why it fails" takes nothing back, and "never mind, show the logs" goes on to something else.
void limitRetraction(Tokens& tokens) {
  const std::size_t begin = findSense(tokens, Sense::retraction);
  const std::size_t end = skipSenses(tokens, Sense::retraction, begin);
  const std::span<const Token> rest = std::span(tokens).subspan(end);
  const bool goesOn =
      hasSense(rest, readVerbs | Sense::question) || (hasSense(rest, nouns) && !hasSense(rest, writeVerbs));
  const bool followsRead = begin < tokens.size() &&
                           hasSense(std::span(tokens).first(begin), nouns | readVerbs) &&
                           !hasSense(tokens, writeVerbs) && tokens[begin].word == "or";
  const auto position = [&](std::size_t at) { return tokens.begin() + static_cast<std::ptrdiff_t>(at); };
  if (followsRead) {
    tokens.erase(position(begin), position(end));
  } else if (goesOn) {
    tokens.erase(tokens.begin(), position(end));
  }
}

// "Make it answer in French" and "it should never apologize" add to a prompt.
void noteInstruction(Tokens& tokens) {
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    const bool isTold = (tokens[at].isOneOf({"make", "have"}) && tokens[at + 1].word == "it") ||
                        (tokens[at].word == "it" && tokens[at + 1].isOneOf({"should", "must"}));
    const std::size_t verbAt = at + (tokens[at + 2].isOneOf({"always", "never", "only"}) ? 3 : 2);
    const bool isOfSpeech = tokenAt(tokens, verbAt)
                                .isOneOf({"answer", "reply", "respond", "speak", "greet", "apologize",
                                          "apologise", "sound", "ask", "mention", "escalate"});
    if (isTold && isOfSpeech && !hasSense(tokens, Sense::latency))
      tokens[at].senses = tokens[at + 1].senses = Sense::instruct | Sense::add | Sense::prompt;
  }
}

// After a change, "so partners can use it" and "since it is broken" give its reason.
void noteReasons(Tokens& tokens) {
  for (std::size_t at = findSense(tokens, writeVerbs) + 2; at < tokens.size(); ++at) {
    const bool isClause =
        hasSense(std::span(tokens).subspan(at), Sense::copula | Sense::trouble | Sense::without);
    const bool isPhrase = tokens[at].is(Sense::becomes | Sense::hypothetical | Sense::filler);
    const Token& next = tokenAt(tokens, skipSenses(tokens, Sense::courtesy, at + 1));
    if (tokens[at].isOneOf({"so", "since"}) && isClause && !isPhrase && !next.is(verbs | Sense::question)) {
      tokens[at].senses = Sense::reason;
    }
  }
}

}  // namespace

std::vector<Request> readRequests(std::string_view message) {
  Tokens tokens = tokenize(message);
  if (tokens.size() >= maxTokens) return {Request{.tokens = std::move(tokens)}};
  tagSenses(tokens);
  noteInstruction(tokens);
  noteReasons(tokens);
  extractValues(tokens, message);
  dropOpenEndedDuration(tokens);
  noteRetraction(tokens);
  limitRetraction(tokens);

  std::vector<Request> requests;
  Tokens background;
  std::vector<Request> clauses = splitClauses(tokens);
  // In "I want to add a server, open that page", all before the last clause only says which page.
  constexpr Pattern opensThatPage = {{Sense::go, Sense::pronoun}, nouns.without(Sense::page)};
  const bool describesPage = opensThatPage.fits(clauses.back().senses) &&
                             (clauses.back().has(Sense::page) || clauses.back().says({"there"}));
  for (Request& clause : clauses) {
    if (standsAlone(clause) && (!describesPage || &clause == &clauses.back())) {
      clause.tokens.insert(clause.tokens.end(), background.begin(), background.end());
      background.clear();
      requests.push_back(std::move(clause));
      continue;
    }
    Tokens& destination = requests.empty() ? background : requests.back().tokens;
    destination.push_back(tokenAt({}, 0));
    for (Token& token : clause.tokens) {
      token.source = Source::background;
      destination.push_back(std::move(token));
    }
  }

  if (requests.empty() || hasSense(tokens, Sense::retraction)) {
    requests = {Request{.tokens = tokens}};
    requests.front().interpret();
    return requests;
  }
  spreadMoods(requests, tokens);
  return requests;
}

}  // namespace mcpstack::planner
